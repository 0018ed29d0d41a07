# yaml-language-server: $schema=../lifelab.schema.json
description: How do the same random soups fare under four different rules?
# Because the rules share their soups, the report can pair their lifespans.
rule: [life, highlife, 2x2, day-and-night]
grid: torus:64x64
soup: {density: 0.5}
runs: 1000
