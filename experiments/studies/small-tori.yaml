# yaml-language-server: $schema=../../lifelab.schema.json
description: How long can Life last on a tiny torus, if every possible start is tried?
patterns: [fillings:1x1, fillings:2x2, fillings:3x3, fillings:4x4]
grid: torus
series: false
keep:
  - {top: 1, outcome: extinct}
  - {top: 1, outcome: still}
expect:
  # OEIS A294241 is 2, 2, 3, 10: the states of the longest run that ends fixed, so its lifespan + 1.
  # On these tori no oscillating run lasts longer.
  - {where: {grid: torus:1x1}, lifespan_max: 1}
  - {where: {grid: torus:2x2}, lifespan_max: 1}
  - {where: {grid: torus:3x3}, lifespan_max: 2}
  - {where: {grid: torus:4x4}, lifespan_max: 9, runs: 65536}
