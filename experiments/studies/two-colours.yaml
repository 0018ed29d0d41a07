# yaml-language-server: $schema=../../lifelab.schema.json
description: If a soup has two colours, and a new cell takes after most of its parents, does one colour win?
rule: immigration
grid: torus:64x64
soup: {density: 0.5, states: [1, 2]}
runs: 200
series: false
observe:
  at: [0, {from: 1, to: 4096, factor: 2}]
  measures: [states]
  runs: all
expect:
  # One step of Life leaves a density of 35/128, so each colour has 560 cells, give or take four
  # standard errors.
  - {where: {generation: 1}, state_1_mean: {min: 551, max: 569}, state_2_mean: {min: 551, max: 569}}
  # A plain simulator's figures over 400 other soups, give or take four standard errors of the
  # difference: a mean of 110.5, and a standard deviation of 73.3.
  - {where: {generation: 512}, state_1_mean: {min: 85, max: 136}, state_1_sd: {min: 55, max: 92}}
