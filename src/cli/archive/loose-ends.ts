// With no service to ask, what the journal leaves open is held against what the service said at the cut.
import { attempt } from '../../core/audit/checks.js';
import { showId } from '../../core/audit/difference.js';
import { type LedgerCheck, unaccountedFor } from '../../core/audit/ledger-check.js';
import { keyOfShoe, type SecretShoes } from '../../core/audit/secret-shoes.js';
import { checkWalletEntries } from '../../core/audit/wallet-entries.js';
import type { Report } from '../audit/report.js';
import type { Cut } from './manifest.js';

export function checkOpenStakes(ledger: LedgerCheck, { roundsUnderWay }: Cut, report: Report): void {
  const listed = new Set(roundsUnderWay.map(({ id }) => id));
  for (const [name, { roundId, history, found }] of ledger.unmatched) {
    if (history) continue;
    const isOpen = roundId && listed.has(roundId) && found.every(({ type }) => type !== 'payout');
    const fault = isOpen && attempt(() => checkWalletEntries(found));
    if (!isOpen) report.fault(unaccountedFor(name, found));
    if (fault) report.fault(`${name} is under way, and the ledger must hold just its stakes: ${fault}`);
  }
}

export function checkSecretSeeds(secret: SecretShoes, { shoesInUse }: Cut, report: Report): void {
  const inUse = new Set(shoesInUse.map(keyOfShoe));
  for (const shoe of secret.all)
    if (!inUse.has(keyOfShoe(shoe)))
      report.fault(
        `session ${showId(shoe.sessionId)} has retired shoe ${showId(shoe.number)}, and its seed is withheld from round ${showId(shoe.rounds[0].id)}`,
      );
}
