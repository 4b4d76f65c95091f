import fc from 'fast-check';
import { UnreadableError } from '../../../src/core/audit/decode-file.js';
import { verifyExport } from '../../../src/core/audit/verify-export.js';
import { releasedRounds } from '../../support/reference.js';

const lines = releasedRounds().map((round) => JSON.stringify({ ...round, added: '}{"\\ é🂡' }));
const file = `${lines.join('\n')}\n`;
const pretty = lines.map((line) => JSON.stringify(JSON.parse(line), null, 2));

async function verify(text, pieceSize = 65_536) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += pieceSize) yield text.slice(at, at + pieceSize);
  }
  const findings = [];
  const counts = await verifyExport(pieces(), { onFinding: (one) => findings.push(one) });
  return { ...counts, findings };
}

describe.each([1, 61, 65_536])('read %i characters at a time', (chunkSize) => {
  test.each([
    ['as exported', file],
    ['with no last line end', file.trim()],
    ['with CR alone', lines.join('\r')],
    ['with nothing between rounds', lines.join('')],
    ['with commas and no array', lines.join(',\n')],
    ['as an array on one line', `[${lines}]`],
    ['as an array with a last comma', `[\n${lines.join(',\n')},\n]`],
    ['as joined arrays', pretty.map((round) => `[${round}]`).join('')],
    ['as joined files with their marks', pretty.map((round) => `\ufeff${round}\u00a0\r\n\x1a\0`).join('')],
  ])('an export %s verifies', async (_, content) => {
    expect(await verify(content, chunkSize)).toMatchObject({ rounds: 3, verified: 3, findings: [] });
  });

  test.each(['\n', '\r\n', '\r'])(
    'with %j, a finding has the line on which its round starts',
    async (end) => {
      const text = `\n${pretty[0]}\n${lines[0]}\n\n${pretty[0]}`;
      const { findings } = await verify(text.replaceAll('\n', end), chunkSize);
      const height = pretty[0].split('\n').length;
      expect(findings.map(({ line }) => line)).toEqual([height + 2, height + 4]);
    },
  );

  test('an invisible character inside a value is a change', async () => {
    const changed = pretty[0].replace('"playerId": "', '$&\ufeff');
    expect(await verify(changed, chunkSize)).toMatchObject({ failed: 1 });
  });
});

test.each([
  ['a line cut in a string', `${lines[0]}\n${lines[1].slice(0, 20)}\n${lines[2]}`, /^line 2\b.*cut short/],
  ['a line cut after a value', `${lines[0]}\n{"number":2\n${lines[2]}`, /^line 2\b.*cut short/],
  ['a last comma in a round', `${lines[0]}\n{"number":2,}`, /^line 2 is not valid JSON/],
  ['an open array', `[${lines}`, /never closed/],
  ['an endless round', `{"id":"${'a'.repeat(2e6)}"}`, /too long/],
  ['a title', `Rounds of May\n${file}`, /^line 1 is not a JSON object/],
  ['a zip archive', 'PK\x03\x04', /zip/],
])('%s is unreadable', async (_, content, message) => {
  await expect(verify(content)).rejects.toThrow(message);
});

function pathsOf(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsOf(value[key]).map((path) => [key, ...path])]);
}

const ODD_JSON = {
  'an object that cannot become text': '{"toString":0,"valueOf":0}',
  'a deep array': '['.repeat(10_000) + ']'.repeat(10_000),
  'a long text': `"${'9'.repeat(20_000)}"`,
};

/** The second round of three gets the JSON at that path. */
function withValue(path, json) {
  const rounds = releasedRounds();
  path.slice(0, -1).reduce((inner, key) => inner[key], rounds[1])[path.at(-1)] = '<odd>';
  const text = rounds.map((round) => `${JSON.stringify(round)}\n`).join('');
  return text.replace('"<odd>"', () => json);
}

const PATHS = pathsOf(releasedRounds()[1]);

test.each(Object.keys(ODD_JSON))('%s in any field fails its round, in a short line', async (name) => {
  for (const path of PATHS) {
    const { failed, findings } = await verify(withValue(path, ODD_JSON[name]));
    expect([path, failed]).toEqual([path, 1]);
    for (const { message } of findings) expect(message.length).toBeLessThan(2000);
  }
});

test.each(Object.keys(ODD_JSON))('%s as the code of an error reply is unreadable', async (name) => {
  await expect(verify(`{"requestId":1,"code":${ODD_JSON[name]}}`)).rejects.toThrow(
    /^line 1 is an error reply.{0,300}$/,
  );
});

test('any JSON in any field ends in a verdict', async () => {
  const property = fc.asyncProperty(fc.constantFrom(...PATHS), fc.json(), async (path, json) => {
    const outcome = await verify(withValue(path, json)).catch((error) => error);
    if (!(outcome instanceof UnreadableError)) expect(outcome).toMatchObject({ rounds: 3 });
  });
  await fc.assert(property, { numRuns: 200 });
});

describe('respelled times', () => {
  const respelled = (spell) => file.replace(/"(\d{4}-[^"]+Z)"/g, (_, time) => JSON.stringify(spell(time)));

  test.each([
    ['with an offset', (time) => time.replace('Z', '+00:00')],
    ['in microseconds', (time) => time.replace('Z', '000Z')],
    ['as numbers', Date.parse],
  ])('%s are named as the only change', async (_, spell) => {
    const { failed, findings } = await verify(respelled(spell));
    expect([failed, findings[0].message]).toEqual([3, expect.stringMatching('only the spelling of')]);
  });

  test.each([
    ['without milliseconds', respelled((time) => time.replace(/\.\d+/, ''))],
    ['as .NET writes them', respelled((time) => `/Date(${Date.parse(time)})/`)],
    [
      'beside another change',
      respelled((time) => time.replace('Z', '+00:00')).replace('"playerId":"', '$&0'),
    ],
  ])('%s are named, but not as the only change', async (_, content) => {
    const [{ message }] = (await verify(content)).findings;
    expect(message).toMatch('a tool has respelled');
    expect(message).not.toMatch('only');
  });
});
