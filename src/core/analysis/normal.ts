import { chiSquareTail } from './chi-square.js';

/** The chance that a standard normal variable is below `z`. */
export function normalBelow(z: number): number {
  const tail = chiSquareTail(z * z, 1) / 2;
  return z < 0 ? tail : 1 - tail;
}

/** The mean of a normal variable, with every negative value taken as 0. */
export function meanGain(mean: number, deviation: number): number {
  const z = mean / deviation;
  return mean * normalBelow(z) + (deviation * Math.exp(-(z * z) / 2)) / Math.sqrt(2 * Math.PI);
}
