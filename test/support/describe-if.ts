/** It looks `describe` up at each call: a worker's files share this module, but each has a `describe` of its own. */
export function describeIf(able) {
  return (name, tests) => (able ? describe : describe.skip)(name, tests);
}
