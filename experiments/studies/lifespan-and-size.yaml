# yaml-language-server: $schema=../../lifelab.schema.json
description: How does the lifespan of a random field grow with its size?
soup: {density: 0.375}
series: false
cases:
  - {grid: {torus: {from: 10, to: 80, factor: 2}}, runs: 5000}
  - {grid: {torus: {from: 160, to: 640, factor: 2}}, runs: 100}
expect:
  # Nathaniel Johnston, 2009: a mean of 210 on 20x20, with an sd of 159. The band is four standard
  # errors, and the 2 by which his definition of a lifespan exceeds ours.
  - {where: {grid: torus:20x20}, lifespan_mean: {min: 199, max: 219}}
