# yaml-language-server: $schema=../../lifelab.schema.json
description: What is left of a solid square, a soup in which every cell is alive?
soup:
  size: {from: 1, to: 28}
  density: 1
runs: 1
census: true
expect:
  # OEIS A099733.
  - {where: {soup_size: 1x1}, final_population: 0}
  - {where: {soup_size: 2x2}, final_population: 4}
  - {where: {soup_size: 3x3}, final_population: 12}
  - {where: {soup_size: 4x4}, final_population: 0}
  - {where: {soup_size: 5x5}, final_population: 24}
  - {where: {soup_size: 6x6}, final_population: 8}
  - {where: {soup_size: 7x7}, final_population: 12}
  - {where: {soup_size: 8x8}, final_population: 0}
  - {where: {soup_size: 9x9}, final_population: 52}
  - {where: {soup_size: 10x10}, final_population: 8}
  - {where: {soup_size: 11x11}, final_population: 12}
  - {where: {soup_size: 12x12}, final_population: 0}
  - {where: {soup_size: 13x13}, final_population: 4}
  - {where: {soup_size: 14x14}, final_population: 8}
  - {where: {soup_size: 15x15}, final_population: 0}
  - {where: {soup_size: 16x16}, final_population: 56}
  - {where: {soup_size: 17x17}, final_population: 72}
  - {where: {soup_size: 18x18}, final_population: 40}
  - {where: {soup_size: 19x19}, final_population: 60}
  - {where: {soup_size: 20x20}, final_population: 0}
  - {where: {soup_size: 21x21}, final_population: 52}
  - {where: {soup_size: 22x22}, final_population: 24}
  - {where: {soup_size: 23x23}, final_population: 92}
  - {where: {soup_size: 24x24}, final_population: 48}
  - {where: {soup_size: 25x25}, final_population: 28}
  - {where: {soup_size: 26x26}, final_population: 96}
  - {where: {soup_size: 27x27}, final_population: 312}
  - {where: {soup_size: 28x28}, final_population: 40}
