// How a run's trace words things.
import { parseSession } from '../../../src/core/play/session-state.js';

export const short = (id) => id.slice(-6);
const shortRound = (round) => round.slice(round.indexOf(':') - 6);

export function describeCall({ type, id, amount, round, debitId }) {
  if (type === 'balance') return type;
  return `${type} ${short(id)} of ${amount} for ${debitId ? `debit ${short(debitId)}` : shortRound(round)}`;
}

function describeSession({ id, version, status, round }) {
  const hands = round?.seats.flatMap((seat) => seat.hands.map(({ cards }) => cards.join(' ')));
  const play = round
    ? ` round ${round.number} ${round.phase} [${hands} v ${round.dealer.cards.join(' ')}]`
    : '';
  return `session ${short(id)} v${version}${status === 'open' ? '' : ` ${status}`}${play}`;
}

const WRITES = {
  'create-session': ({ id, shared, tableId }) =>
    `${shared ? 'shared' : 'private'} session ${short(id)} at ${tableId}`,
  'update-session': ({ state }) => describeSession(parseSession(state, null)),
  'open-transaction': (call) => `pending ${describeCall(call)}`,
  'end-transaction': ({ id, state }) => `${short(id)} ${state}`,
  'roll-back-debit': ({ id, error }) => `roll back ${short(id)} (${error})`,
  'note-wallet-balance': ({ balance }) => `balance ${balance}`,
  'create-player': ({ id, name }) => `${name} as ${short(id)}`,
};

export const describeChange = ({ writes }) =>
  writes.flatMap((write) => WRITES[write.kind]?.(write) ?? []).join(', ');
