# yaml-language-server: $schema=../../lifelab.schema.json
description: How does the time that Life takes to come to rest grow with the size of a torus?
# After Cornu and Hilhorst (arXiv 1809.03266), who find a power of 1.66 ± 0.05 until it levels off.
grid: {torus: {from: 16, to: 64, step: 8}}
soup: {density: 0.3}
runs: 20000
series: false
expect:
  - {unsettled: 0}
