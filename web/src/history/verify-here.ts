// Each verdict is worked out in the browser. The service's own can fail a round, but never pass one.
import {
  type BlackjackClient,
  dataOf,
  isProblem,
  type LedgerEntry,
  type Round,
  type Table,
} from 'blackjack-service/client';
import { isSignedBy, parseVerifierKey } from '../../../src/core/audit/checkpoint.js';
import { UnreadableError } from '../../../src/core/audit/decode-file.js';
import { type ExportedRound, receiptOf } from '../../../src/core/audit/receipt.js';
import { provesRound, readRoundProof } from '../../../src/core/audit/round-proof.js';
import {
  type CheckName,
  type VerificationStatus,
  verifyRound,
} from '../../../src/core/audit/verify-round.js';
import type { Visitor } from '../account/visitor.js';
import { errorText } from '../words/errors.js';
import { t } from '../words/language.js';
import { download } from './download.js';
import type { Explanation } from './explained.js';

/** Enough to get past any rounds that were settled in the millisecond in which this one began. */
const NEIGHBOURS = 5;
/** The most that a page holds, and more than seven seats of splits can have in one round. */
const ENTRIES = 200;

export interface Check extends Explanation {
  name: CheckName | 'journal' | 'signature' | 'rows';
  /** Null if it could not be checked. */
  ok: boolean | null;
}

export interface Findings {
  status: VerificationStatus;
  clientSeeded: boolean;
  /** Other players bet, whose entries this one may not read. They do not concern its own stakes and payouts. */
  hasOthersLedgers?: boolean;
  checks: Check[];
}

const holding = (name: Check['name'], text: string): Check => ({ name, ok: true, text });
const failing = (name: Check['name'], detail: string): Check => ({
  name,
  ok: false,
  text: t('verify.checkFails'),
  detail,
});
const unchecked = (name: Check['name'], why: string): Check => ({
  name,
  ok: null,
  text: t('verify.checkLeftOut', { why }),
});

async function roundBefore({ api }: BlackjackClient, round: Round): Promise<Round | undefined> {
  if (round.number === 1) return undefined;
  const to = new Date(Date.parse(round.startedAt) + 1).toISOString();
  const query = { sessionId: round.sessionId, to, limit: NEIGHBOURS };
  const { data } = await dataOf(api.GET('/v1/rounds', { params: { query } }));
  return data.find(({ number }) => number === round.number - 1);
}

async function entriesOf({ api }: BlackjackClient, id: string, roundId: string): Promise<LedgerEntry[]> {
  const params = { path: { id }, query: { roundId, limit: ENTRIES } };
  return (await dataOf(api.GET('/v1/players/{id}/ledger', { params }))).data.reverse();
}

async function checkSignature({ api }: BlackjackClient, note: string): Promise<Check> {
  const { verifierKey } = await dataOf(api.GET('/v1/journal/key'));
  const key = parseVerifierKey(verifierKey);
  if (!crypto.subtle) return unchecked('signature', t('verify.needsHttps'));
  try {
    return key !== null && (await isSignedBy(note, key))
      ? { ...holding('signature', t('verify.holds-signature')), detail: verifierKey }
      : failing(
          'signature',
          `expected the journal to be signed with ${verifierKey}, found no such signature`,
        );
  } catch {
    return unchecked('signature', t('verify.noEd25519'));
  }
}

function whyNoProof(error: unknown): Check {
  if (isProblem(error, 'journal-forked') || error instanceof UnreadableError)
    return failing('journal', error.message);
  if (isProblem(error, 'not-sealed')) return unchecked('journal', t('verify.notSealed'));
  return unchecked('journal', errorText(error));
}

async function checkJournal(client: BlackjackClient, { id, hash }: Round): Promise<Check[]> {
  try {
    const reply = client.api.GET('/v1/rounds/{id}/proof', { params: { path: { id } }, parseAs: 'text' });
    const proof = readRoundProof(await download(reply));
    const inclusion = provesRound(proof, hash)
      ? holding('journal', t('verify.holds-journal', { index: proof.index, size: proof.size }))
      : failing(
          'journal',
          'expected a proof that leads from this receipt to the journal’s root, found one that does not',
        );
    return [inclusion, await checkSignature(client, proof.note)];
  } catch (error) {
    return [whyNoProof(error)];
  }
}

/** Only the service can read the rows beside a round, which no hash covers and which its lists and reports go by. */
async function checkStoredRows({ api }: BlackjackClient, { id }: Round): Promise<Check> {
  const name = 'rows';
  try {
    const { status, checks } = await dataOf(
      api.GET('/v1/rounds/{id}/verification', { params: { path: { id } } }),
    );
    if (status !== 'failed') return holding(name, t('verify.holds-rows'));
    const faults = checks.filter(({ ok }) => !ok).map(({ detail }) => detail);
    return { name, ok: false, text: t('verify.serviceFails'), detail: faults.join('; ') };
  } catch (error) {
    return isProblem(error, 'not-found')
      ? { name, ok: false, text: t('verify.roundGone') }
      : unchecked(name, errorText(error));
  }
}

function whyNoCards({ stacked }: Round): string {
  return t(stacked ? 'verify.cardsChosen' : 'verify.cardsSecret');
}

export async function verifyHere(
  { client, player }: Visitor,
  round: Round,
  table: Table | null,
): Promise<Findings> {
  if (round.damaged || !table)
    return {
      status: 'failed',
      clientSeeded: round.shoe.clientSeed !== '',
      checks: [await checkStoredRows(client, round)],
    };
  const withTable = (record: Round): ExportedRound => receiptOf(record, table);
  const bettors = [...new Set(round.seats.map(({ playerId }) => playerId))];
  const readable = bettors.filter((id) => !player || id === player.id);
  const [previous, ledgers, journal, storedRows] = await Promise.all([
    roundBefore(client, round),
    Promise.all(readable.map((id) => entriesOf(client, id, round.id))),
    checkJournal(client, round),
    checkStoredRows(client, round),
  ]);
  const { status, clientSeeded, checks } = verifyRound(withTable(round), {
    previous: previous ? withTable(previous) : null,
    entries: readable.length > 0 ? ledgers.flat() : undefined,
    playerId: player?.id,
  });
  const inWords = checks.map(({ name, ok, detail }) => {
    if (!ok) return failing(name, detail);
    return holding(
      name,
      t(`verify.holds-${name === 'commitment' && !round.shoe.serverSeed ? 'sealed' : name}`),
    );
  });
  const leftOut = checks.some(({ name }) => name === 'cards') ? [] : [unchecked('cards', whyNoCards(round))];
  return {
    status: [...journal, storedRows].some(({ ok }) => ok === false) ? 'failed' : status,
    clientSeeded,
    hasOthersLedgers: readable.length < bettors.length,
    checks: [...inWords, ...journal, storedRows, ...leftOut],
  };
}
