import { gzipSync } from 'node:zlib';
import { sized } from '../../support/drill.js';
import { blackjack } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
let first;

beforeAll(async () => {
  const player = await world.signUp();
  await player.play(await player.open());
  [first] = await player.lines('/v1/rounds/export');
});

const ndjson = (list) => list.map((round) => `${JSON.stringify(round)}\n`).join('');
const FIELDS = [
  'sessionId',
  'shoe.clientSeed',
  'hash',
  'number',
  'shoe.number',
  'shoe.firstCard',
  'shoe.serverSeedHash',
];

test.each(sized(FIELDS.slice(0, 2), FIELDS))(
  'a small gzip of rounds with a huge %s is not kept in memory',
  async (field) => {
    const list = Array.from({ length: 60 }, (_, session) => {
      const round = { ...first, sessionId: `${session}`, shoe: { ...first.shoe } };
      (field.startsWith('shoe.') ? round.shoe : round)[field.replace('shoe.', '')] = `${session}`.padEnd(
        900_000,
        'a',
      );
      return round;
    });
    const env = { NODE_OPTIONS: '--max-old-space-size=40' };
    expect(await blackjack(['verify', '-'], env, gzipSync(ndjson(list)))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('60 failed'),
    });
  },
);
