# yaml-language-server: $schema=../lifelab.schema.json
description: How long does a random field the size of a text terminal live, with and without wrapping edges?
# Watch one run with: lifelab show results/65x25 --run 1 --play
grid: [torus:65x25, box:65x25]
soup: {density: [0.2, 0.35, 0.5]}
runs: 2000
