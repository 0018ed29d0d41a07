# yaml-language-server: $schema=../../lifelab.schema.json
description: How full does the grid stay when cells miss some updates, or flip at random?
# If some cells miss each update, Life stops thinning out to ash and fills the grid with a labyrinth.
# Fatès and Morvan (2004, arXiv:nlin/0405061) put the change near a synchrony of 0.90, on this grid
# and over these generations. The second case keeps Life awake with noise instead.
grid: torus:50x50
soup: {density: 0.5}
runs: 40
series: false
cases:
  - synchrony: [0.5, 0.6, 0.7, {from: 0.8, to: 1, step: 0.01}]
  - noise: [1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1]
observe:
  at: {from: 1000, to: 2000}
  runs: 1
expect:
  # A plain simulator's means over 40 other soups, give or take four standard errors of the
  # difference: 0.3850, 0.2077, 0.0985 and 0.0357; with noise, 0.1362 and 0.3618.
  - {where: {synchrony: 0.5}, observed_density_mean: {min: 0.3838, max: 0.3863}}
  - {where: {synchrony: 0.8}, observed_density_mean: {min: 0.2002, max: 0.2152}}
  - {where: {synchrony: 0.88}, observed_density_mean: {min: 0.0701, max: 0.1269}}
  - {where: {synchrony: 0.95}, observed_density_mean: {min: 0.0190, max: 0.0523}}
  - {where: {noise: 0.01}, observed_density_mean: {min: 0.1256, max: 0.1467}}
  - {where: {noise: 0.1}, observed_density_mean: {min: 0.3614, max: 0.3622}}
