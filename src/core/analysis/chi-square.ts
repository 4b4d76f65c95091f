const PRECISION = 1e-15;
const FRACTION_TERMS = 1000;

/** ln Γ of a whole number or a half, which is all that degrees of freedom need. */
function logGamma(shape: number): number {
  let sum = Number.isInteger(shape) ? 0 : Math.log(Math.PI) / 2;
  for (let factor = shape - 1; factor > 0; factor--) sum += Math.log(factor);
  return sum;
}

/** The lower incomplete gamma function over xᵃe⁻ˣ. */
function lowerSeries(shape: number, x: number): number {
  let sum = 0;
  for (let n = 1, term = 1 / shape; term > sum * PRECISION; term *= x / (shape + n++)) sum += term;
  return sum;
}

/** The upper one over xᵃe⁻ˣ, by Legendre's continued fraction. It keeps the digits of a tiny tail. */
function upperFraction(shape: number, x: number): number {
  let rest = 0;
  for (let n = FRACTION_TERMS; n > 0; n--) rest = (n * (shape - n)) / (x + 2 * n + 1 - shape + rest);
  return 1 / (x + 1 - shape + rest);
}

/** The chance that a chi-square variable is `statistic` or more. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  const [shape, x] = [degreesOfFreedom / 2, statistic / 2];
  const scale = Math.exp(shape * Math.log(x) - x - logGamma(shape));
  return x < shape + 1 ? 1 - scale * lowerSeries(shape, x) : scale * upperFraction(shape, x);
}
