# yaml-language-server: $schema=../../lifelab.schema.json
description: If one cell of a soup is flipped at the start, how far does the difference spread?
grid: torus:100x100
soup: {density: 0.5}
runs: 1000
series: false
observe:
  at: [0, {from: 1, to: 8192, factor: 2}]
  measures: [damage]
expect:
  - {where: {generation: 0}, damage_mean: 1}
  # The cell itself then differs with chance 7/64, and each neighbour with 49/128: 3.172 cells, give
  # or take four standard errors.
  - {where: {generation: 1}, damage_mean: {min: 2.94, max: 3.41}}
  # A plain simulator's means over 1,000 other soups, give or take four standard errors of the
  # difference: 108.0 and 1,059.
  - {where: {generation: 16}, damage_mean: {min: 98.3, max: 117.7}}
  - {where: {generation: 128}, damage_mean: {min: 981, max: 1137}}
