import { createHash, type Hash } from 'node:crypto';
import { sumOver } from '../../core/analysis/sum-over.js';
import { showId } from '../../core/audit/difference.js';
import { digestLine, type LedgerLine } from '../../core/audit/journal-entry.js';
import type { ExportedRound } from '../../core/audit/receipt.js';

const DIGESTS_SHOWN = 10;

interface Rows {
  hash: Hash;
  entries: number;
  /** A digest takes the rounds after the whole ledger, which is read in step with them. */
  roundHashes: string[];
}

const noRows = (): Rows => ({ hash: createHash('sha256'), entries: 0, roundHashes: [] });

/** A digest does not say which chips it covers, so each currency in the files gets its own, and one must match. */
export class Digests {
  /** A period may have no plain chips, and still has their digest. */
  private readonly byCurrency = new Map<string | null, Rows>([[null, noRows()]]);
  private readonly currencyOfPlayer = new Map<string, string | null>();

  constructor(
    private readonly wanted: string,
    private readonly onFault: (message: string) => void,
  ) {}

  addEntry(line: LedgerLine): void {
    const { playerId, sequence, currency = null } = line;
    // No hash covers an entry's currency, so a false one could keep a forged entry out of its player's digest.
    const before = this.currencyOfPlayer.get(playerId);
    if (before !== undefined && before !== currency)
      this.onFault(
        `entry ${sequence} of player ${showId(playerId)} has another currency than the one before`,
      );
    this.currencyOfPlayer.set(playerId, currency);
    const rows = this.rowsOf(currency);
    rows.hash.update(digestLine(line));
    rows.entries++;
  }

  /** A tournament's round is in no digest. */
  addRound({ currency, hash, tournamentId }: ExportedRound): void {
    if (tournamentId) return;
    const rows = this.rowsOf(typeof currency === 'string' ? currency : null);
    rows.roundHashes.push(typeof hash === 'string' && hash.length === 64 ? hash : '');
  }

  finish(): { matches: boolean; lines: string[] } {
    const found = [...this.byCurrency].map(([currency, { hash, entries, roundHashes }]) => {
      for (const roundHash of roundHashes) hash.update(`${roundHash}\n`);
      const name = currency === null ? 'the rows with no currency' : showId(currency);
      return { name, digest: hash.digest('hex'), entries, rounds: roundHashes.length };
    });
    const match = found.find(({ digest }) => digest === this.wanted);
    if (!match) {
      const given = found.slice(0, DIGESTS_SHOWN).map(({ digest, name }) => `${digest} for ${name}`);
      const advice =
        "They must have the reconciliation's from, to and sandbox, and all rows of its currency.";
      return {
        matches: false,
        lines: [`Digest ${this.wanted}: DIFFERS: the files give ${given.join(', ')}. ${advice}`],
      };
    }
    const left = (what: 'rounds' | 'entries'): number => sumOver(found, (each) => each[what]) - match[what];
    const lines = [`Digest ${this.wanted}: matches`];
    if (left('rounds') + left('entries') > 0)
      lines.push(
        `It covers ${match.name}. ${left('rounds')} rounds and ${left('entries')} ledger entries of other currencies are left to their own digests.`,
      );
    return { matches: true, lines };
  }

  private rowsOf(currency: string | null): Rows {
    const rows = this.byCurrency.get(currency) ?? noRows();
    this.byCurrency.set(currency, rows);
    return rows;
  }
}
