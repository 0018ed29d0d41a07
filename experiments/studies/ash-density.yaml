# yaml-language-server: $schema=../../lifelab.schema.json
description: How does the density of the ash depend on the density of the start?
grid: torus:200x200
soup:
  density: {from: 0.05, to: 0.8, step: 0.05}
runs: 100
series: false
expect:
  # The Life Lexicon: about 0.0287, from densities of 0.25 to 0.5. One such field has an sd of
  # 0.0018, so the band is four standard errors.
  - {where: {density: 0.3}, final_density_mean: {min: 0.028, max: 0.0294}}
  - {where: {density: 0.4}, final_density_mean: {min: 0.028, max: 0.0294}}
  - {where: {density: 0.5}, final_density_mean: {min: 0.028, max: 0.0294}}
