# yaml-language-server: $schema=../lifelab.schema.json
description: What if overcrowding began at five neighbours instead of four?
# Both rules are written in plain sentences; the results show them as B3/S23 and B3/S234.
rule: [rules/conway.rules, rules/tolerant.rules]
grid: torus:64x64
soup: {density: [0.1, 0.3, 0.5]}
runs: 500
