# yaml-language-server: $schema=../lifelab.schema.json
description: Does it matter how the edges of the grid are joined?
# Every surface gets the same soups, so the report pairs the runs.
grid:
  - box:32x32
  - cylinder:32x32
  - torus:32x32
  - torus:32+5x32
  - klein:32*x32
  - cross:32x32
  - sphere:32
soup: {density: 0.375}
runs: 2000
