# yaml-language-server: $schema=../lifelab.schema.json
description: What do random soups leave behind?
# These are the 16x16 soups of apgsearch, so census.csv can be laid beside Catagolue's.
soup: {size: 16x16, symmetry: C1}
runs: 20000
seed: census
census: true
expect:
  # Catagolue's shares, give or take four standard errors. The errors are taken over soups, not
  # objects, which come in clusters: a traffic light is four blinkers.
  - {where: {apgcode: xs4_33}, share: {min: 0.3056, max: 0.3122}}     # block, 0.3089
  - {where: {apgcode: xp2_7}, share: {min: 0.2827, max: 0.2909}}      # blinker, 0.2868
  - {where: {apgcode: xs6_696}, share: {min: 0.1606, max: 0.1668}}    # beehive, 0.1637
  - {where: {apgcode: xq4_153}, share: {min: 0.0860, max: 0.0896}}    # glider, 0.0878
  - {where: {apgcode: xs7_2596}, share: {min: 0.0469, max: 0.0497}}   # loaf, 0.0483
  - {where: {apgcode: xs5_253}, share: {min: 0.0432, max: 0.0461}}    # boat, 0.0447
