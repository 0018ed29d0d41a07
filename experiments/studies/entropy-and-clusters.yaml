# yaml-language-server: $schema=../../lifelab.schema.json
description: How does order come out of a random soup?
# Entropy falls, and one large cluster breaks into ash.
grid: torus:128x128
soup: {density: 0.5}
runs: 100
series: false
observe:
  at: [0, {from: 1, to: 16384, factor: 2}]
  measures: [entropy, clusters, largest_cluster]
expect:
  # At first all 16 kinds of block are equally likely.
  - {where: {generation: 0}, entropy_mean: {min: 3.99, max: 4}}
  # A plain simulator's means over 100 other soups, give or take four standard errors of the
  # difference: 1.482 bits and 204.9 clusters.
  - {where: {generation: 128}, entropy_mean: {min: 1.418, max: 1.546}}
  - {where: {generation: 128}, clusters_mean: {min: 196.1, max: 213.7}}
  # Ash has a density of about 0.0287 (Life Lexicon, "ash"); four standard errors are 0.001.
  - {where: {generation: 16384}, density_mean: {min: 0.0277, max: 0.0297}}
