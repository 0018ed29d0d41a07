# yaml-language-server: $schema=../lifelab.schema.json
description: How long does a large random field live, and what does it leave?
# A quarter of a million cells, a fifth of them alive.
grid: torus:500x500
soup: {density: 20%}
runs: 30
series: {runs: 3, every: 10}
