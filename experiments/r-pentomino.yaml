# yaml-language-server: $schema=../lifelab.schema.json
# Five cells that take 1103 generations to settle. series.csv holds the population of each.
patterns: [r-pentomino]
expect:
  - where: {pattern: r-pentomino}
    lifespan: 1103
    final_population: 116
    peak_population: 319
    peak_generation: 821
