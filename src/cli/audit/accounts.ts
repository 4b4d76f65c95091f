// The players are listed after the history was read, so what differs from it may only have happened since.
import { showId } from '../../core/audit/difference.js';
import type { LedgerLine } from '../../core/audit/journal-entry.js';
import type { LedgerCheck } from '../../core/audit/ledger-check.js';
import { type Claim, claimOf, PlayersCheck } from '../../core/audit/players-check.js';
import type { ChipsFields } from '../../core/books/chips.js';
import type { Audit } from './context.js';
import { journalEntries, readLedgerSince } from './downloads.js';
import type { Service } from './service.js';

const MAX_ENTRIES_NAMED = 5;

interface ListedPlayer extends ChipsFields {
  id: string;
  brand: string | null;
  walletId?: string | null;
  balance: number;
}

/** The history as it was read: the journal up to `size`, and the ledger before `closedAt`. */
interface History {
  players: PlayersCheck;
  size: number;
  ledger: LedgerCheck;
  closedAt: string;
}

async function checkNewcomers(
  { service, checkpoints, report }: Audit,
  newcomers: Map<string, Claim>,
  size: number,
): Promise<void> {
  // The next run judges these entries. Here they only say who has been created.
  const created = new PlayersCheck(undefined, () => {});
  for await (const entry of journalEntries(service, size, (await checkpoints.coveringNow()).size))
    created.add(entry);
  for (const [id, claim] of newcomers) {
    const fault = created.check(id, claim);
    if (fault) report.fault(fault);
  }
}

async function entriesAfter(service: Service, playerId: string, sequence: number): Promise<LedgerLine[]> {
  const lines: LedgerLine[] = [];
  for await (const line of service.list<LedgerLine>(`/v1/players/${encodeURIComponent(playerId)}/ledger`)) {
    if (line.sequence <= sequence) break;
    lines.push(line);
  }
  return lines.reverse();
}

const describe = ({ type, amount, roundId, createdAt }: LedgerLine): string =>
  `${showId(type)} ${showId(amount)}${roundId ? ` on round ${showId(roundId)}` : ''} dated ${showId(createdAt)}`;

/** `listed` has the balances that differ from the ledger's. The entries since must lead to each. */
async function checkBalances(
  { service, report }: Audit,
  listed: Map<string, number>,
  { ledger, closedAt }: History,
): Promise<void> {
  const reached = new Map([...listed.keys()].map((id) => [id, ledger.endOf(id)[1]]));
  const follow = ({ playerId, amount }: LedgerLine): void => {
    const balance = reached.get(playerId);
    if (balance === undefined) return;
    reached.set(playerId, balance + amount);
    if (balance + amount === listed.get(playerId)) listed.delete(playerId);
  };
  const reachedEnd = await readLedgerSince(service, closedAt, follow);

  for (const [id, claimed] of listed) {
    const [sequence, balance] = ledger.endOf(id);
    const later = await entriesAfter(service, id, sequence);
    if (!reachedEnd) {
      // The downloads may have been cut, which a list cannot be.
      reached.set(id, balance);
      for (const line of later) if (line.createdAt >= closedAt) follow(line);
      if (!listed.has(id)) continue;
    }
    const named = later.slice(0, MAX_ENTRIES_NAMED).map(describe).join(', ');
    report.fault(
      `player ${showId(id)} has a balance of ${showId(claimed)}, but its ledger gives ${balance}${named && `, and then has ${named}`}`,
    );
  }
}

/** Holds every player's chips, brand and wallet against its creation, and its balance against its ledger. Gives a count of them. */
export async function checkAccounts(audit: Audit, history: History): Promise<string> {
  const { service, report } = audit;
  const { players, ledger } = history;
  const unlisted = new Set(players.ids);
  const newcomers = new Map<string, Claim>();
  const differing = new Map<string, number>();
  const byCurrency = new Map<string, number>();
  let count = 0;
  for await (const player of service.list<ListedPlayer>('/v1/players')) {
    const { id, currency, walletId = null } = player;
    // What is listed is then the wallet's word. Its money only passes through the ledger.
    const balance = walletId ? 0 : player.balance;
    if (currency) byCurrency.set(currency, (byCurrency.get(currency) ?? 0) + 1);
    const claim = { ...claimOf(player), walletId };
    if (count++ % 1000 === 0) report.progress(`player ${count.toLocaleString('en')}`);
    if (balance !== ledger.endOf(id)[1]) differing.set(id, balance);
    if (!unlisted.delete(id)) {
      newcomers.set(id, claim);
      continue;
    }
    const fault = players.check(id, claim);
    if (fault) report.fault(fault);
  }
  for (const id of unlisted) report.fault(`player ${showId(id)} has been removed, or its account has`);
  if (newcomers.size > 0) await checkNewcomers(audit, newcomers, history.size);
  if (differing.size > 0) await checkBalances(audit, differing, history);
  const parts = [...byCurrency].sort().map(([currency, players]) => `${players} with ${showId(currency)}`);
  return parts.length > 0 ? `${count} (${parts.join(', ')})` : String(count);
}
