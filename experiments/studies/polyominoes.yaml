# yaml-language-server: $schema=../../lifelab.schema.json
description: What becomes of every small polyomino, and which lives longest?
# Conway's own survey.
patterns: [polyominoes:1..8]
census: true
series: false
expect:
  # The Life Lexicon: there are 5, 12, 35 and 108 of four to seven cells. All of under six cells
  # settle within 10 generations, but for the R-pentomino.
  - {where: {pattern: polyominoes:4}, runs: 5, still: 4, oscillating: 1, lifespan_max: {max: 10}}
  - {where: {pattern: polyominoes:5}, runs: 12, lifespan_max: 1103, lifespan_p90: {max: 10}}
  - {where: {pattern: polyominoes:6}, runs: 35}
  - {where: {pattern: polyominoes:7}, runs: 108}
