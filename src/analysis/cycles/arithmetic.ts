export function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

export function lcm(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => (a / gcd(a, b)) * b, 1);
}

/** Gives the least common multiple exactly, however large it is. */
export function exactLcm(numbers: readonly number[]): bigint {
  return numbers.reduce((a, b) => a * BigInt(b / gcd(b, Number(a % BigInt(b)))), 1n);
}

/** Gives the remainder, which is never negative, and never -0. */
export function modulo(value: number, divisor: number): number {
  const remainder = value % divisor;
  return remainder < 0 ? remainder + divisor : Math.abs(remainder);
}
