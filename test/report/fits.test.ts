import { expect, test } from "vitest";
import { fitDistribution, powerSum } from "../../src/report/fits/distribution.js";
import { LogBins } from "../../src/report/fits/log-bins.js";
import { chiSquareTail } from "../../src/report/fits/power-law.js";
import { fitGrowth, fitMeans } from "../../src/report/fits/slope.js";
import { generator, normal } from "./support.js";

/** Devroye's rejection method for P(k) ∝ k^-exponent, which shares nothing with the fit. */
function zipf(random, exponent: number) {
  const b = 2 ** (exponent - 1);
  for (;;) {
    const k = Math.floor(random() ** (-1 / (exponent - 1)));
    const t = (1 + 1 / k) ** (exponent - 1);
    if (k < 1e9 && (random() * k * (t - 1)) / (b - 1) <= t / b) return k;
  }
}

function sample(count: number, draw: () => number) {
  const values = new LogBins();
  for (let i = 0; i < count; i++) values.add(draw());
  return values;
}

test.each([
  [3.841459, 1, 0.05],
  [9.21034, 2, 0.01],
  [18.307038, 10, 0.05],
  [44.313, 25, 0.01],
  [0, 3, 1],
  [1e9, 3, 0],
])("χ² passes %d, with %d degrees of freedom, by a chance of %d", (value, freedom, chance) => {
  expect(chiSquareTail(value, freedom)).toBeCloseTo(chance, 4);
});

test("every value falls in the bin that names it", () => {
  const values = new LogBins();
  for (let value = 0; value < 12_590; value++) values.add(value);
  const bins = values.bins();
  expect(bins.filter(({ from, to, count }) => count !== to - from)).toEqual([]);
  expect([values.zeros, values.total, bins.at(-1).from]).toEqual([1, 12_589, 10_000]);
});

test.each([0.5, 1, 1.3, 4])("a sum of powers -%d is the sum of its terms", (exponent) => {
  for (const from of [1, 30, 32, 700]) {
    let sum = 0;
    for (let k = from; k < 5000; k++) sum += k ** -exponent;
    expect(powerSum(from, 5000, exponent) / sum).toBeCloseTo(1, 5);
  }
});

test.each([1.2, 1.6, 2.5])("a distribution's exponent of %d is recovered", (exponent) => {
  const random = generator(17);
  const laws = Array.from({ length: 40 }, () =>
    fitDistribution(sample(10_000, () => zipf(random, exponent))),
  );
  expect(laws.filter(({ holds }) => holds).length).toBeGreaterThanOrEqual(38);
  const covering = laws.filter((law) => Math.abs(law.exponent - exponent) <= law.margin);
  expect(covering.length).toBeGreaterThanOrEqual(35);
  expect(laws[0].margin).toBeLessThan(0.04);
});

test("the range fitted leaves out a hump at the start and a cut-off at the end", () => {
  const random = generator(5);
  const draw = () => {
    if (random() < 0.3) return 1 + Math.floor(10 * random());
    const k = zipf(random, 1.4);
    return random() < Math.exp(-((k / 1e5) ** 2)) ? k : draw();
  };
  const { exponent, from, to, holds } = fitDistribution(sample(200_000, draw));
  expect(holds).toBe(true);
  expect(Math.abs(exponent - 1.4)).toBeLessThan(0.02);
  expect([from > 10, from < 30, to > 1e4, to < 2e5]).toEqual([true, true, true, true]);
});

test.each([
  ["an exponential", (random) => Math.ceil(-30 * Math.log(random()))],
  ["a wide exponential", (random) => Math.ceil(-3000 * Math.log(random()))],
  ["a log-normal", (random) => Math.ceil(Math.exp(4 + normal(random)))],
])("%s distribution is not taken for a power law", (_, draw) => {
  const random = generator(3);
  expect(fitDistribution(sample(20_000, () => draw(random))).holds).toBe(false);
});

test("a few values get no fit, and none is fitted where counts are incomplete", () => {
  const random = generator(9);
  expect(fitDistribution(sample(60, () => zipf(random, 1.5)))).toBeNull();
  expect(
    fitDistribution(
      sample(9000, () => zipf(random, 1.5)),
      500,
    ).to,
  ).toBeLessThan(500);
});

const SIDES = [8, 16, 32, 64, 128, 256, 512];

function means(random, law: (x: number) => number) {
  return SIDES.map((x) => ({ x, y: law(x) * (1 + 0.02 * normal(random)), error: 0.02 * law(x) }));
}

test("the interval of a scaling exponent holds the true one 19 times in 20", () => {
  const random = generator(11);
  const laws = Array.from({ length: 1000 }, () => fitMeans(means(random, (x) => 3 * x ** 1.66)));
  const covering = laws.filter(({ exponent, margin }) => Math.abs(exponent - 1.66) <= margin);
  expect(covering.length / laws.length).toBeCloseTo(0.95, 1);
  expect(laws[0].margin).toBeLessThan(0.011);
});

test("small sizes that stray are dropped, and a logarithm fits badly", () => {
  const random = generator(2);
  const law = fitMeans(means(random, (x) => (x < 32 ? 2 : 1) * x ** 2));
  expect(law).toMatchObject({ from: 32, to: 512, holds: true, exponent: expect.closeTo(2, 1) });
  expect(fitMeans(means(random, (x) => Math.log(x / 7) ** 2)).holds).toBe(false);
  expect(fitMeans(means(random, (x) => x).slice(0, 2))).toBeNull();
});

test("growth exponents are read from late generations, past 2^53 too", () => {
  const curve = (law) => Array.from({ length: 13 }, (_, i) => ({ x: 10 ** i, y: law(10 ** i) }));
  const [gun, breeder] = [(g) => 36 + g / 6, (g) => 4060 + 30 * g + g ** 2 / 400].map((law) =>
    fitGrowth(curve(law)),
  );
  expect(gun).toMatchObject({ exponent: expect.closeTo(1, 3), from: 1e6, to: 1e12, holds: true });
  expect(breeder).toMatchObject({ exponent: expect.closeTo(2, 2), holds: true });
  expect(fitGrowth(curve((g) => 2 ** (Math.log10(g) % 3) * g)).holds).toBe(false);
  expect(fitGrowth(curve((g) => g).slice(0, 2))).toBeNull();
});
