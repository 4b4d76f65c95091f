import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from './api.js';
import { nullIfUnreachable } from './fault-drill.js';
import { rootsOver, treeOf, wholeJournal } from './journal.js';
import { startReceiver } from './receiver.js';

const withoutData = (entries) => entries.map(({ index, type, hash }) => ({ index, type, hash }));

/** A follower, a flaky webhook receiver and a collector of checkpoints, which all carry on through any fault. */
export async function watchJournal({ operator, auditor }, urls) {
  const receiver = await startReceiver((attempt, response) => {
    const turn = receiver.attempts.length % 6;
    if (turn === 1) return 503;
    if (turn !== 4) return 200;
    // It has stored the entries, but the service never hears so.
    receiver.accepted.push(attempt);
    response.destroy();
  });
  await ok(operator.post('/v1/webhooks', { url: receiver.url, from: 0 }));

  const followed = [];
  const checkpoints = new Set();
  let end = Infinity;
  const watching = (async () => {
    for (let turn = 0; followed.length < end; turn++, await sleep(50)) {
      const replica = auditor.at(urls[turn % urls.length]);
      const ask = (path) => replica.get(path).catch(nullIfUnreachable);
      const page = await ask(`/v1/journal?from=${followed.length}&wait=1`);
      if (page?.ok) followed.push(...page.body.data);
      const checkpoint = await ask('/v1/journal/checkpoint');
      if (checkpoint && checkpoint.status !== 503) checkpoints.add(checkpoint.text);
    }
  })();

  /** `rounds` and `transfers` are those that were acknowledged, in the order of their replies. */
  return async function expectExactly({ rounds, transfers }) {
    const entries = await wholeJournal(auditor);
    end = entries.length;
    await watching;
    const delivered = await receiver.has(end, 180_000);
    receiver.close();

    for (const got of [followed, delivered]) {
      expect(withoutData(got)).toEqual(withoutData(entries));
      // A stable sort keeps the order within each player, and no order between players is promised.
      const byPlayer = (rows, idOf) => rows.toSorted((a, b) => idOf(a).localeCompare(idOf(b)));
      const dataOf = (kind) => got.filter(({ type }) => type === kind).map(({ data }) => data);
      const ownerOf = ({ seats }) => seats[0].playerId;
      const receipts = (rows) => byPlayer(rows, ownerOf).map(({ id, hash }) => [id, hash]);
      expect(receipts(dataOf('round'))).toEqual(receipts(rounds));
      const holderOf = ({ playerId }) => playerId;
      expect(byPlayer(dataOf('transfer'), holderOf)).toMatchObject(byPlayer(transfers, holderOf));
    }

    const trees = [...checkpoints].map(treeOf);
    const rootOf = rootsOver(entries);
    expect(trees.length).toBeGreaterThan(2);
    expect(trees.map(({ root }) => root)).toEqual(trees.map(({ size }) => rootOf(size)));
    process.stderr.write(
      `${end} entries, ${receiver.attempts.length} attempts to deliver and ${trees.length} checkpoints\n`,
    );
  };
}
