# yaml-language-server: $schema=../lifelab.schema.json
description: How long do well-known patterns live, and what do random soups leave?
# Published results, which `lifelab verify` runs. The patterns' figures are those of the Life
# Lexicon, LifeWiki and Golly's collection; the soups' are Catagolue's.
patterns: [r-pentomino, stairstep-hexomino, century, herschel, diehard, b-heptomino,
           pi-heptomino, thunderbird, switch-engine, multum-in-parvo, acorn, rabbits, bunnies,
           blom, lidka, 52513m, pulsar, pentadecathlon, glider, gosper-gun]
soup: {size: 16x16}
runs: 2000
seed: published
census: true
series: false
expect:
  - {where: {pattern: r-pentomino}, lifespan: 1103, final_population: 116, ships: 6}
  - {where: {pattern: r-pentomino, name: block}, count: 8}
  - {where: {pattern: r-pentomino, name: beehive}, count: 4}
  - {where: {pattern: r-pentomino, name: blinker}, count: 4}
  - {where: {pattern: stairstep-hexomino}, lifespan: 63}
  - {where: {pattern: century}, lifespan: 103}
  - {where: {pattern: herschel}, lifespan: 128}
  - {where: {pattern: diehard}, lifespan: 130, outcome: extinct}
  - {where: {pattern: b-heptomino}, lifespan: 148}
  - {where: {pattern: pi-heptomino}, lifespan: 173}
  - {where: {pattern: thunderbird}, lifespan: 243}
  - {where: {pattern: switch-engine}, lifespan: 3911}
  - {where: {pattern: multum-in-parvo}, lifespan: 3933}
  - {where: {pattern: acorn}, lifespan: 5206}
  - {where: {pattern: rabbits}, lifespan: 17331}
  - {where: {pattern: bunnies}, lifespan: 17332}
  - {where: {pattern: blom}, lifespan: 23314}
  - {where: {pattern: lidka}, lifespan: 29053}
  - {where: {pattern: 52513m}, lifespan: 52513}
  - {where: {pattern: pulsar}, period: 3}
  - {where: {pattern: pentadecathlon}, period: 15}
  - {where: {pattern: glider}, outcome: moving, period: 4}
  - {where: {pattern: gosper-gun}, outcome: growing, period: 30}
  # 30.89% blocks and 28.68% blinkers, give or take four standard errors of 2000 soups.
  - {where: {soup_size: 16x16, name: block}, share: {min: 0.298, max: 0.320}}
  - {where: {soup_size: 16x16, name: blinker}, share: {min: 0.274, max: 0.300}}
