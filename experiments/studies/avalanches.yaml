# yaml-language-server: $schema=../../lifelab.schema.json
description: If one cell of settled ash is flipped, how much changes before it settles again?
# Bak, Chen and Creutz (Nature 342, 1989) took these avalanches for a sign that Life is critical; the
# report fits power laws to them. The chains are short, since flips wear a small grid's ash away.
grid: [torus:100x100, box:100x100]
soup: {density: 0.5}
runs: 400
series: false
perturb: {flips: 100}
expect:
  - {avalanches: 40000}
  # A plain simulator's means over 200 other chains, give or take four standard errors of the
  # difference: durations of 29.5 and 16.3, and sizes of 5,666 and 1,760.
  - {where: {grid: torus}, avalanche_duration_mean: {min: 21.0, max: 38.0}}
  - {where: {grid: box}, avalanche_duration_mean: {min: 12.3, max: 20.2}}
  - {where: {grid: torus}, avalanche_size_mean: {min: 3210, max: 8120}}
  - {where: {grid: box}, avalanche_size_mean: {min: 1110, max: 2410}}
