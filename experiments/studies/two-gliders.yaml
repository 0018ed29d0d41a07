# yaml-language-server: $schema=../../lifelab.schema.json
description: In how many ways can two gliders meet, and what does each collision leave?
patterns: [collisions:glider+glider]
census: true
series: false
expect:
  # The Life Lexicon, "2-glider collision": 38 at right angles and 33 head-on, of which 11 and 17
  # leave nothing. One makes an eater, and the messiest leaves four gliders.
  - {runs: 71, extinct: 28}
  - {where: {objects: "xs7_178c:1"}, final_population: 7}
  - {where: {name: Eater 1}, count: 1}
  - {where: {objects: "xp2_7:8 xq4_153:4 xs4_33:4 xs6_356:1 xs6_696:1"}, ships: 4}
