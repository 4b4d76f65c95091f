import { createHash } from 'node:crypto';
import { compareCheckpoints } from '../../../src/core/audit/consistency.js';

const sha256 = (hex) => createHash('sha256').update(hex, 'hex').digest('hex');
const LEAVES = Array.from({ length: 66_000 }, (_, index) => index.toString(16).padStart(64, '0'));
const known = new Map();

/** RFC 6962's definition. */
function rootOf(start, end) {
  if (end - start < 2) return end > start ? LEAVES[start] : sha256('');
  const split = start + 2 ** Math.floor(Math.log2(end - start - 1));
  const key = `${start} ${end}`;
  if (!known.has(key)) known.set(key, sha256(`01${rootOf(start, split)}${rootOf(split, end)}`));
  return known.get(key);
}

const checkpoint = (size) => ({ size, root: rootOf(0, size) });

async function readTile(path) {
  const [, level, tile, width = 256] = /^(\d)\/(\d{3})(?:\.p\/(\d+))?$/.exec(path);
  const span = 256 ** level;
  return Array.from({ length: width }, (_, place) => (tile * 256 + place) * span).map((start) =>
    rootOf(start, start + span),
  );
}

test.each([
  [0, 5],
  [3, 4],
  [7, 7],
  [255, 257],
  [256, 1024],
  [300, 66_000],
  [65_536, 65_537],
])('a tree of %i is extended by one of %i, and one with another root is not', async (earlier, later) => {
  const verdict = async (kept) => (await compareCheckpoints(kept, checkpoint(later), readTile)).verdict;
  expect(await verdict(checkpoint(earlier))).toBe('extends');
  expect(await verdict({ size: earlier, root: LEAVES[9] })).toBe('contradicts');
});

test('tiles that do not give the later root prove nothing', async () => {
  const later = { size: 9, root: LEAVES[0] };
  expect((await compareCheckpoints(checkpoint(4), later, readTile)).verdict).toBe('unproved');
});

test("a tile past the thousandth has tlog-tiles' path", async () => {
  const paths = [];
  const size = 1_234_067 * 256;
  await compareCheckpoints({ size }, { size: size + 8 }, async (path) => (paths.push(path), []));
  expect(paths.at(-1)).toBe('0/x001/x234/067.p/8');
});
