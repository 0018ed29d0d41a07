# yaml-language-server: $schema=../../lifelab.schema.json
description: Two gliders are about to meet head-on. What can a third make of them?
patterns:
  - name: three-gliders
    parts:
      - {pattern: glider, at: [6, 0], turn: 90}
      - {pattern: glider, at: [0, 4], flip: true, turn: 180}
      - pattern: glider
        at: [{from: 6, to: 15}, {from: 6, to: 14}]
        turn: [180, 270]
        advance: {from: 0, to: 3}
census: true
series: false
expect:
  - {runs: 720}
  # The Life Lexicon, "glider synthesis": Heinrich Koenig's pentadecathlon of 1997.
  - where: {part3_x: 7, part3_y: 6, part3_turn: 270, part3_advance: 1}
    objects: "xp15_4r4z4r4:1"
