# yaml-language-server: $schema=../lifelab.schema.json
description: What becomes of the R-pentomino, a pattern of only five cells?
# series.csv holds the population of each generation.
patterns: [r-pentomino]
expect:
  - where: {pattern: r-pentomino}
    lifespan: 1103
    final_population: 116
    peak_population: 319
    peak_generation: 821
