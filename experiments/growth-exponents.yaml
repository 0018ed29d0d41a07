# yaml-language-server: $schema=../lifelab.schema.json
description: How fast can a pattern grow?
# A gun and a puffer add cells at a steady rate, so their populations grow as the first power of
# time. A breeder leaves puffers behind, and grows as the second: to 10^20 cells here.
# `lifelab report results/growth-exponents` draws them on log axes, with the exponents.
patterns:
  - gosper-gun
  - puffer-train
  # Mitchell Riley's switch-engine breeder of 2006, as Golly's collection gives it.
  - name: breeder
    rle: >-
      131b4o$130bo3bo$134bo$133bo3$130b2o$130bobo$132bo$130b3o5$131b4o$130bo3bo$134bo$133bo9$
      94b4o$93bo3bo$97bo$96bo8$b4o$o3bo$4bo$3bo!
observe:
  at: {from: 1e6, to: 1e12, factor: 10}
  measures: [width, height]
# A breeder never gets a verdict, so the search for one ends early. The observations go on.
max_generations: 1000
series: false
