import {
  attempt,
  checkCards,
  checkCommitment,
  checkHash,
  checkLedger,
  checkReplay,
  dealOf,
} from './checks.js';
import { showId } from './difference.js';
import { chainEndOf, checkLink } from './link.js';
import type { ExportedRound } from './receipt.js';
import type { RoundEntry } from './wallet-entries.js';

export const VERIFICATION_STATUSES = ['verified', 'pending', 'stacked', 'failed'] as const;
export type VerificationStatus = (typeof VERIFICATION_STATUSES)[number];

const WHEN_IT_HOLDS = {
  commitment: 'The seed matches the hash that was committed before the bet.',
  cards: "The cards are the shuffle's.",
  replay: 'Replaying the decisions gives the same events and payouts.',
  ledger: 'The ledger entries match the stakes and payouts.',
  hash: 'The hash covers the round as it stands.',
  link: "The round follows on from the session's round before.",
} as const;

const SEED_STILL_SECRET =
  'The commitment was made before the bet. Its seed is secret until the shoe is retired.';

export type CheckName = keyof typeof WHEN_IT_HOLDS;
export const CHECK_NAMES = Object.keys(WHEN_IT_HOLDS) as CheckName[];

export interface Check {
  name: CheckName;
  ok: boolean;
  detail: string;
}

export interface Verification {
  status: VerificationStatus;
  clientSeeded: boolean;
  checks: Check[];
}

/** What is known besides the round. The check that needs a missing part is left out. */
export interface Evidence {
  entries?: RoundEntry[];
  /** Set if `entries` are this player's alone. */
  playerId?: string;
  /** Null if the session has no round before this one. */
  previous?: ExportedRound | null;
  /** Checks what the database keeps beside the round, outside the hash. */
  columns?: () => string | null;
}

export function damagedVerification(cause = 'its stored record cannot be read'): Verification {
  const detail = `expected a whole round, found a damaged one: ${cause}`;
  return { status: 'failed', clientSeeded: false, checks: [{ name: 'replay', ok: false, detail }] };
}

/** Verifies a settled round from public facts alone. It never throws, whatever the round holds. */
export function verifyRound(
  round: ExportedRound,
  { entries, playerId, previous, columns }: Evidence = {},
): Verification {
  if (round.damaged) return damagedVerification();
  const checks: Check[] = [];
  const run = (name: CheckName, check: () => string | null, holds: string = WHEN_IT_HOLDS[name]): void => {
    const fault = attempt(check);
    checks.push({ name, ok: fault === null, detail: fault ?? holds });
  };
  const serverSeed = round.shoe?.serverSeed;

  run('commitment', () => checkCommitment(round), serverSeed ? undefined : SEED_STILL_SECRET);
  if (serverSeed && !round.stacked) run('cards', () => checkCards(dealOf(round), serverSeed));
  run('replay', () => checkReplay(round));
  if (entries) run('ledger', () => checkLedger(round, entries, playerId));
  run('hash', () => checkHash(round) ?? columns?.() ?? null);
  if (previous !== undefined) run('link', () => checkLink(round, previous && chainEndOf(previous)));

  let status: VerificationStatus = serverSeed ? 'verified' : 'pending';
  if (round.stacked) status = 'stacked';
  if (checks.some((check) => !check.ok)) status = 'failed';
  return { status, clientSeeded: Boolean(round.shoe?.clientSeed), checks };
}

export function describeFailure({ id }: ExportedRound, { checks }: Verification): string {
  const reasons = checks.flatMap(({ name, ok, detail }) => (ok ? [] : `[${name}] ${detail}`));
  return `round ${showId(id)} failed: ${reasons.join('; ')}`;
}
