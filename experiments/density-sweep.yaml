# yaml-language-server: $schema=../lifelab.schema.json
description: How does the starting density change how long a random field lives, and what it leaves?
grid: torus:64x64
soup:
  density: {from: 0.1, to: 0.9, step: 0.1}
runs: 2000
expect:
  # Fields of density 0.25 to 0.5 leave ash of density 0.0287 (Life Lexicon, "ash"). One field of
  # this size has an sd of 0.0057, so the band is four standard errors (0.0005) around the 0.029
  # of a 64x64 torus, plus that figure's rounding (0.0005).
  - {where: {density: 0.3}, final_density_mean: {min: 0.028, max: 0.030}}
  - {where: {density: 0.4}, final_density_mean: {min: 0.028, max: 0.030}}
  - {where: {density: 0.5}, final_density_mean: {min: 0.028, max: 0.030}}
