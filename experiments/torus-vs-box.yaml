# yaml-language-server: $schema=../lifelab.schema.json
description: Does a random field live longer when the grid's edges wrap around?
# A torus wraps around; a box has dead cells beyond its edge.
grid: [torus:32x32, box:32x32, torus:64x64, box:64x64]
soup: {density: 0.375}
runs: 2000
