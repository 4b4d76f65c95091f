import { sum } from './api.js';

/** By the textbook's two passes. */
export function pearson(xs, ys) {
  const [x, y] = [xs, ys].map((list) => list.map((value) => value - sum(list) / list.length));
  const dot = (a, b) => sum(a.map((value, place) => value * b[place]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}
