# yaml-language-server: $schema=../lifelab.schema.json
description: When cells take time to die, how long does a random field stay busy, and what is left?
# In a Generations rule a cell takes time to die, and cannot be born again until it has. Here are
# Life, three such variants of it, Brian's Brain and Star Wars.
rule: [life, 23/3/3, 23/3/4, 23/3/8, brians-brain, star-wars]
grid: torus:48x48
soup: {density: 0.3}
runs: 200
census: true
