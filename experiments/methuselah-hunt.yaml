# yaml-language-server: $schema=../lifelab.schema.json
description: Which small soup lives longest?
# In summary.csv, lifespan_max is each size's record and longest_run the run that holds it. Get that
# run's cells with:
#   lifelab show results/methuselah-hunt --run N --format rle
# Hunt on with: --set seed=another --out results/another
soup:
  size: [5x5, 8x8, 12x12]
runs: 15000
seed: hunt
series: false
