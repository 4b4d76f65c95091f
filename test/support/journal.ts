import { hash } from 'node:crypto';

export const wholeJournal = (staff) => staff.lines('/v1/journal/export');

/** Where the journal ends, once all that has happened is in it. */
export const journalEnd = async (staff) => (await wholeJournal(staff)).length;

export const checkpointOf = async (api) => (await api.get('/v1/journal/checkpoint')).text;

export function treeOf(checkpoint) {
  const [origin, size, root] = checkpoint.split('\n');
  return { origin, size: Number(size), root };
}

/** The root over the first `size` entries, in base 64, straight from RFC 6962, section 2.1. */
export function rootsOver(entries) {
  const sha256 = (prefix, ...parts) => hash('sha256', Buffer.concat([Buffer.of(prefix), ...parts]), 'buffer');
  const known = new Map();
  function node(start, end) {
    if (end - start === 1) return sha256(0, Buffer.from(`${entries[start].type}:${entries[start].hash}`));
    const middle = start + 2 ** Math.floor(Math.log2(end - start - 1));
    const span = `${start} ${end}`;
    if (!known.has(span)) known.set(span, sha256(1, node(start, middle), node(middle, end)));
    return known.get(span);
  }
  return (size) => (size === 0 ? hash('sha256', '', 'base64') : node(0, size).toString('base64'));
}
