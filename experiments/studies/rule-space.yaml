# yaml-language-server: $schema=../../lifelab.schema.json
description: Among rules like Life, how many die out, how many settle, and how many never come to rest?
# A sample of the 131,072 rules without B0, and three well-known ones.
rule:
  - {min: B/S, max: B12345678/S012345678, sample: 2000}
  - life
  - replicator
  - life-without-death
grid: torus:32x32
soup: {density: 0.5}
runs: 5
observe:
  at: {from: 900, to: 1000, step: 10}
  measures: [activity]
  runs: 0
keep: []
# On the plane most of these rules explode. There, lower both limits:
#   --set grid=plane --set max_population=2000 --set max_generations=500
expect:
  # 56 + 28 + 56 of the 512 neighbourhoods give a live cell.
  - {where: {rule: life}, lambda: 0.2734375}
  # Its eight copies of any start land on each other after half the side of this torus, and cancel.
  - {where: {rule: replicator}, extinct: 5, lifespan_max: {max: 16}}
  - {where: {rule: life-without-death}, still: 5, observed_activity_mean: 0}
