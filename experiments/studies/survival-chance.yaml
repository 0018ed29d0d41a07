# yaml-language-server: $schema=../../lifelab.schema.json
description: How surely must a cell with two neighbours survive for Life to last?
# A live cell with two neighbours survives only with a chance, and a dead one with two is sometimes
# born. The script experiments/fig_3.py of github.com/fbizza/stochastic-game-of-life takes 0.782 as
# the critical chance of survival at this chance of birth, on a 500x500 torus.
grid: torus:100x100
soup: {density: 0.1}
runs: 16
series: false
chances:
  B2: 0.111
  S2: [0.7, 0.74, {from: 0.76, to: 0.8, step: 0.01}, 0.82, 0.85, 0.9, 1]
observe:
  at: {from: 1000, to: 2000, step: 10}
  runs: 1
expect:
  # Life dies out below the critical chance, and lasts above it.
  - {where: {chance_S2: 0.74}, extinct: 16}
  - {where: {chance_S2: 0.82}, extinct: 0}
  # A plain simulator's means over 16 other soups, give or take four standard errors of the
  # difference: 0.1382, 0.2255 and 0.2863.
  - {where: {chance_S2: 0.8}, observed_density_mean: {min: 0.1217, max: 0.1546}}
  - {where: {chance_S2: 0.85}, observed_density_mean: {min: 0.2219, max: 0.2291}}
  - {where: {chance_S2: 1}, observed_density_mean: {min: 0.2850, max: 0.2877}}
