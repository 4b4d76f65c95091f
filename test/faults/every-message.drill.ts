import { sized } from '../support/drill.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { privatePostgres } from '../support/private-postgres.js';
import { WireDrill } from '../support/wire-drill.js';
import { WRITES } from './writes.js';

/** The whole drill tries every message. The sample has time for only a few of a write's stalls. */
const EXHAUSTIVE = sized(false, true);
const SAMPLED_STALLS = 3;
const TIME_LIMIT_MS = EXHAUSTIVE ? 3_600_000 : 300_000;

/** Where the outcomes differ: the statement has not arrived, has run but not committed, or is done but unanswered. */
const isTurningPoint = ({ isFirst, name }) => isFirst || name === 'Sync';

/** Each write begins at another point, so that between them they stall at every kind. */
function casesFor(messages, kind) {
  if (EXHAUSTIVE) return { cut: messages, stall: messages };
  const points = messages.filter(isTurningPoint);
  const step = Math.ceil(points.length / SAMPLED_STALLS);
  const offset = Object.keys(WRITES).indexOf(kind);
  return { cut: points, stall: points.filter((_, index) => (index + offset) % step === 0) };
}

/** A reconciliation closes the books first, and from then on only reads. */
function closingOf(messages) {
  const firstStatements = [...new Set(messages.map(({ sql }) => sql))].slice(0, 3);
  return messages.filter(({ sql }) => firstStatements.includes(sql));
}

/** Once a resend is committed, any replica may be the one that sends it. */
const upToCommit = (messages) =>
  messages.slice(0, messages.findLastIndex(({ sql }) => sql.includes('commit_changes')) + 1);

/** Once a cancelling is committed, any replica may take the steps that refund its fees. */
function upToFirstCommit(messages) {
  const commit = messages.findIndex(({ sql }) => sql.includes('commit_changes'));
  const next = messages.findIndex(({ sql }, place) => place > commit && sql !== messages[commit].sql);
  return next < 0 ? messages : messages.slice(0, next);
}

const OWN_MESSAGES = {
  'closing the books': closingOf,
  'resending a debt': upToCommit,
  'cancelling a tournament': upToFirstCommit,
};

async function runCases(drill, kind) {
  const all = await drill.messagesOf(WRITES[kind]);
  const messages = OWN_MESSAGES[kind]?.(all) ?? all;
  const statuses = [];
  for (const [fault, chosen] of Object.entries(casesFor(messages, kind))) {
    for (const message of chosen) {
      const status = await drill.run(WRITES[kind], fault, message).catch((error) => {
        throw new Error(`After a ${fault} at ${message.id}\n\n${error.stack}`);
      });
      statuses.push(status);
    }
  }
  return statuses;
}

describeOnOwnServer('with the database connection stalled or cut in the middle of', () => {
  let postgres;

  beforeAll(async () => {
    postgres = await privatePostgres();
  });

  afterAll(() => postgres.remove());

  // A stall is spent waiting, so drills run side by side. All at once, they would starve their one event loop.
  test.concurrent.each(Object.keys(WRITES))(
    '%s, all that is acknowledged is stored',
    async (kind) => {
      const drill = await WireDrill.start(postgres);
      try {
        const statuses = await runCases(drill, kind);
        if (EXHAUSTIVE) process.stderr.write(`${statuses.length} faults in ${kind}\n`);
        expect(statuses).toContain(503);
        await drill.expectSoundBooks();
      } finally {
        await drill.stop();
      }
    },
    TIME_LIMIT_MS,
  );
});
