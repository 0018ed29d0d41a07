# yaml-language-server: $schema=../../lifelab.schema.json
description: How full is the grid at generation 50, and how does that depend on how full it began?
grid: torus:50x50
soup:
  density: {from: 0.1, to: 0.9, step: 0.1}
runs: 1000
series: false
observe: {at: 50}
expect:
  # A plain simulator's means over 1,000 other soups, give or take four standard errors of the
  # difference: 115.8, 312.2 and 105.9.
  - {where: {density: 0.1}, observed_population_mean: {min: 106.4, max: 125.2}}
  - {where: {density: 0.4}, observed_population_mean: {min: 302.8, max: 321.6}}
  - {where: {density: 0.7}, observed_population_mean: {min: 96.7, max: 115.1}}
