import {
  type BlackjackClient,
  dataOf,
  isProblem,
  type Player,
  type Transfer,
} from 'blackjack-service/client';
import type { JSX } from 'preact';
import { randomHex } from '../../../src/client/random-hex.js';
import { Kept } from '../account/kept.js';
import { chips } from '../words/numbers.js';
import { at, useDesk } from './desk.js';
import { Field, type Fields, numberIn } from './fields.js';
import { JobButton } from './job.js';

const WORDS: Record<Transfer['type'], [verb: string, past: string, preposition: string]> = {
  deposit: ['Deposit', 'Deposited', 'for'],
  withdrawal: ['Withdraw', 'Withdrew', 'from'],
  grant: ['Grant', 'Granted', 'to'],
};

// A player's next transfer keeps one idempotency key until the service confirms a transfer under it. So trying
// again pays once, even from a new dialog or after a reload.
const unconfirmed = new Kept('sessionStorage', 'blackjack.unconfirmed-transfers');

function keyFor(playerId: string): { key: string; release: () => void } {
  const read = (): Fields => JSON.parse(unconfirmed.get() ?? '{}') as Fields;
  const keep = (key?: string): void => unconfirmed.set(JSON.stringify({ ...read(), [playerId]: key }));
  const key = read()[playerId] ?? randomHex();
  keep(key);
  return { key, release: () => keep(undefined) };
}

async function transfer({ api }: BlackjackClient, playerId: string, body: Transfer): Promise<string> {
  const { key, release } = keyFor(playerId);
  const params = { ...at(playerId), header: { 'Idempotency-Key': key } };
  const call = api.POST('/v1/players/{id}/transfers', { params, body });
  try {
    const { amount, balanceAfter } = await dataOf(call);
    release();
    const done = `${WORDS[body.type][1]} ${chips(Math.abs(amount))}, which left a balance of ${chips(balanceAfter)}.`;
    const replayed = (await call).response.headers.has('idempotent-replayed');
    return replayed ? `${done} An earlier attempt had gone through, so it was not paid again.` : done;
  } catch (error) {
    if (!isProblem(error, 'idempotency-key-reused')) throw error;
    release();
    throw new Error(
      'An earlier transfer that was never confirmed did go through, so this one was not made. Check the ledger before you send it again.',
      { cause: error },
    );
  }
}

function transferIn(fields: Fields): Transfer {
  const { type, reference, reason } = fields;
  return { type: type as Transfer['type'], amount: numberIn(fields, 'amount'), reference, reason };
}

export function TransferJobs({ player: { id, name, balance } }: { player: Player }): JSX.Element {
  const { client } = useDesk();
  const reference = <Field name="reference" ifEmpty="optional, and never erased" />;
  return (
    <>
      <JobButton
        needs="transfers"
        verb="Transfer"
        subject={name}
        fields={
          <>
            <label>
              Type
              <select name="type">
                <option value="deposit">Deposit</option>
                <option value="withdrawal">Withdrawal</option>
                <option value="grant">Grant (a promotion)</option>
              </select>
            </label>
            <Field name="amount" kind="number" />
            {reference}
          </>
        }
        confirm={(fields) => {
          const { type, amount = 0 } = transferIn(fields);
          const [verb, , preposition] = WORDS[type];
          return `${verb} ${chips(amount)} ${preposition} ${name}? It stays in the ledger for good.`;
        }}
        perform={(fields) => transfer(client, id, transferIn(fields))}
      />
      <JobButton
        needs="transfers"
        verb="Cash out"
        subject={name}
        fields={reference}
        confirm={() =>
          `Withdraw the whole balance, last seen at ${chips(balance)}? It stays in the ledger for good.`
        }
        perform={(fields) => transfer(client, id, { ...fields, type: 'withdrawal', all: true })}
      />
    </>
  );
}
