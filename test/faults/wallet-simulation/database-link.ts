import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';
import { Database } from '../../../src/store/database/database.js';
import { MAX_AGE_MS } from '../../../src/store/writes/committer.js';
import { describeChange } from './trace.js';

/** A commit that is held up for the longer kind is too old to be written. */
const STALLS_MS = [
  [50, MAX_AGE_MS],
  [MAX_AGE_MS, 6000],
];
const NEVER = () => new Promise(() => {});
const byId = (a, b) => (a.id < b.id ? -1 : 1);

/** By a mark in their text. Where SQL leaves the order of rows open, `order` fixes one, so that a seed repeats. */
const STATEMENTS = [
  { name: 'commit', mark: 'commit_changes' },
  { name: 'load', mark: 'load_snapshots' },
  { name: 'look at the wallets', mark: 'oldestDebtSeconds', order: (rows) => rows.sort(byId) },
  { name: 'look for overdue debits', mark: `type = 'debit'`, order: (rows) => rows.sort(byId) },
  { name: 'claim of debts', mark: 'attempts + 1', order: (rows) => rows.sort(byId) },
  { name: 'note of a failed call', mark: 'SET last_error' },
  { name: 'look at the timers', mark: 'FROM $schema.sessions', order: ([{ ids }]) => ids.sort() },
];

/** A replica's `Database`. Each statement runs on the real one, when and if the run lets it. */
export function databaseLink(run, replica) {
  const { dice, scheduler, stage, witness } = run;

  function stallOf(changes, givenUp, strikes) {
    // A stake can race its own rollback only in a narrow window, which chance alone would seldom find.
    const dueIn =
      Math.min(...(changes ?? []).map((change) => witness.dueTimeOfDebitIn(change))) - scheduler.now;
    if (dueIn < MAX_AGE_MS && strikes('stake held until its debit is overdue')) {
      for (const sweeping of run.replicas) sweeping.sweepWallets(Math.max(dueIn, 0));
      return dice.between(Math.max(dueIn, 1), MAX_AGE_MS);
    }
    if (givenUp || strikes(`stalled ${changes ? 'commit' : 'statement'}`))
      return dice.between(...dice.pick(STALLS_MS));
  }

  function send(name, work, changes) {
    if (replica.dead) return NEVER();
    const kind = changes ? 'commit' : 'statement';
    const what = changes ? `commit of ${changes.map(describeChange).join(' | ')}` : name;
    const strikes = (fault) => run.strikes(fault, replica, what);
    if (strikes(`crash before a ${kind}`)) {
      replica.crash();
      return NEVER();
    }

    return new Promise((resolve, reject) => {
      const lose = () => scheduler.after(run.lag(), () => reject(new UnavailableError('lost')), replica);
      if (strikes(`lost ${kind}`)) return lose();
      const givenUp = changes && strikes('commit that arrives after its connection broke');
      if (givenUp) lose();
      const stall = stallOf(changes, givenUp, strikes);
      if (stall) run.meddle(replica, stall);

      scheduler.outside(stall ?? run.lag(), async () => {
        await stage.setClock(scheduler.now);
        const [{ value, reason }] = await Promise.allSettled([work()]);
        if (reason) run.note(replica, `${what} fails: ${reason.message}`);
        else if (changes) witness.committed(replica, changes, value);
        else run.note(replica, what);

        if (givenUp || replica.dead) return;
        if (strikes(`crash after a ${kind}`)) return scheduler.after(0, () => replica.crash());
        if (strikes(`lost reply to a ${kind}`)) return lose();
        const lag = strikes('late reply from the database') ? dice.between(500, 4500) : run.lag();
        scheduler.after(lag, () => (reason ? reject(reason) : resolve(value)), replica);
      });
    });
  }

  return {
    connection: stage.database.connection,
    now: Database.prototype.now,
    run: (work) => send('query', () => stage.database.run(work)),
    query(sql) {
      const { name = 'query', order } = STATEMENTS.find(({ mark }) => sql.text.includes(mark)) ?? {};
      const work = async () => {
        const rows = await stage.database.query(sql);
        order?.(rows);
        return rows;
      };
      return send(name, work, name === 'commit' ? JSON.parse(sql.values[0]) : undefined);
    },
  };
}
