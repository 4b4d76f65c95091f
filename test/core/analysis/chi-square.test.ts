import { chiSquareTail } from '../../../src/core/analysis/chi-square.js';

// From scipy.stats.chi2.sf, in SciPy 1.17.1.
test.each([
  [0, 204, 1],
  [0.5, 1, 0.47950012218695337],
  [3.841458820694124, 1, 0.04999999999999989],
  [2, 2, 0.36787944117144245],
  [10, 3, 0.01856613546304325],
  [30, 51, 0.9916543942853495],
  [100, 51, 4.998131371998267e-5],
  [150, 204, 0.9982516451936225],
  [204, 204, 0.4868322412670609],
  [272, 204, 0.00102161039050065],
  [600, 204, 1.2698586013206261e-40],
  [1500, 204, 5.606785669448565e-196],
  [450, 392, 0.022706990081802648],
])('the tail from %d with %d degrees of freedom is %d', (statistic, degreesOfFreedom, tail) => {
  expect(chiSquareTail(statistic, degreesOfFreedom) / tail).toBeCloseTo(1, 10);
});

test('a tail too small for a number is 0', () => {
  expect(chiSquareTail(1e9, 204)).toBe(0);
});
