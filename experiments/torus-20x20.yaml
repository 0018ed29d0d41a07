# yaml-language-server: $schema=../lifelab.schema.json
description: How long do random soups live on a 20x20 torus?
# Repeats Nathaniel Johnston's experiment of 2009. His 175,000 runs gave mean 210, median 164 and
# sd 159.3. Counting to the first generation whose state comes again, as lifelab does, these become
# 208, 162 and 159.
grid: torus:20x20
soup: {density: 0.375}
runs: 20000
expect:
  # Each band is four standard errors of the difference between the two samples, plus rounding.
  - lifespan_mean: {min: 202.7, max: 213.3}
    lifespan_median: {min: 157, max: 167}
    lifespan_sd: {min: 152, max: 166}
