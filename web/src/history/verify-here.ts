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
import { type VerificationStatus, verifyRound } from '../../../src/core/audit/verify-round.js';
import type { Visitor } from '../account/visitor.js';
import { errorText } from '../words/errors.js';
import { chips } from '../words/numbers.js';

/** Enough to get past any rounds that were settled in the millisecond in which this one began. */
const NEIGHBOURS = 5;
/** The most that a page holds, and more than seven seats of splits can have in one round. */
const ENTRIES = 200;

export interface Check {
  name: string;
  /** Null if it could not be checked. */
  ok: boolean | null;
  detail: string;
}

export interface Findings {
  status: VerificationStatus;
  clientSeeded: boolean;
  checks: Check[];
}

const unchecked = (name: string, detail: string): Check => ({ name, ok: null, detail });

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
  if (!crypto.subtle)
    return unchecked('signature', 'A browser checks signatures only on a page served over https.');
  try {
    const ok = key !== null && (await isSignedBy(note, key));
    const detail = ok
      ? `The journal is signed with the key that this service names: ${verifierKey}`
      : `expected the journal to be signed with ${verifierKey}, found no such signature`;
    return { name: 'signature', ok, detail };
  } catch {
    return unchecked('signature', 'This browser cannot check an Ed25519 signature.');
  }
}

function whyNoProof(error: unknown): Check {
  if (isProblem(error, 'journal-forked') || error instanceof UnreadableError)
    return { name: 'journal', ok: false, detail: error.message };
  if (isProblem(error, 'not-sealed'))
    return unchecked('journal', 'The round is not sealed into the journal yet. Verify again in a moment.');
  return unchecked('journal', errorText(error));
}

async function checkJournal(client: BlackjackClient, { id, hash }: Round): Promise<Check[]> {
  try {
    const reply = client.api.GET('/v1/rounds/{id}/proof', { params: { path: { id } }, parseAs: 'text' });
    const proof = readRoundProof(await dataOf(reply));
    const ok = provesRound(proof, hash);
    const detail = ok
      ? `The receipt is entry ${chips(proof.index)} of the journal’s ${chips(proof.size)}.`
      : 'expected a proof that leads from this receipt to the journal’s root, found one that does not';
    return [{ name: 'journal', ok, detail }, await checkSignature(client, proof.note)];
  } catch (error) {
    return [whyNoProof(error)];
  }
}

/** Only the service can read the rows beside a round, which no hash covers and which its lists and reports go by. */
async function checkStoredRows({ api }: BlackjackClient, { id }: Round): Promise<Check> {
  const name = 'stored rows';
  try {
    const { status, checks } = await dataOf(
      api.GET('/v1/rounds/{id}/verification', { params: { path: { id } } }),
    );
    if (status !== 'failed')
      return { name, ok: true, detail: 'The service finds that its other records agree.' };
    const faults = checks.filter(({ ok }) => !ok).map(({ detail }) => detail);
    return { name, ok: false, detail: `The service’s own verification fails: ${faults.join('; ')}` };
  } catch (error) {
    return isProblem(error, 'not-found')
      ? { name, ok: false, detail: 'The service no longer has this round.' }
      : unchecked(name, errorText(error));
  }
}

function whyNoCards({ stacked }: Round): string {
  return stacked ? 'The player chose them.' : 'The seed is secret until the shoe is retired.';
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
  const leftOut = [
    !checks.some(({ name }) => name === 'cards') && unchecked('cards', whyNoCards(round)),
    readable.length < bettors.length &&
      unchecked('other players’ ledgers', 'Only they and an auditor may read their entries.'),
  ];
  return {
    status: [...journal, storedRows].some(({ ok }) => ok === false) ? 'failed' : status,
    clientSeeded,
    checks: [...checks, ...journal, storedRows, ...leftOut.filter((check) => check !== false)],
  };
}
