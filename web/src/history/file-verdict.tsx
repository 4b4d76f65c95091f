import type { JSX } from 'preact';
import { notesOnGaps } from '../../../src/core/audit/gaps.js';
import { allHolds } from '../../../src/core/audit/verify-export.js';
import { describeAbsence } from '../../../src/core/audit/verify-player.js';
import { chips, counted } from '../words/numbers.js';
import { type FileResult, FINDINGS_KEPT, type LedgerResult } from './check-file.js';

const OUTSIDE_SHOWN = 5;

function conclusionOf({ counts, ledger }: FileResult, allowGaps: boolean): [tone: string, words: string] {
  const has = (wanted: string): boolean => Boolean(ledger?.absent.some(({ state }) => state === wanted));
  if (!allHolds(counts, allowGaps) || ledger?.faults.length || (has('missing') && !allowGaps))
    return ['bad', 'fails verification'];
  if (has('missing')) return ['unsure', 'holds as far as it goes, but lacks rounds that the player played'];
  if (allowGaps) return ['good', 'passes verification'];
  if (ledger?.outside.length)
    return ['unsure', 'holds as far as it goes, but is not the player’s whole history'];
  if (counts.roundsUnproved > 0 || has('unknown'))
    return ['unsure', 'holds as far as it goes, but does not show that no round was removed'];
  return ['good', 'passes verification'];
}

function OutsideRounds({ outside }: LedgerResult): JSX.Element | null {
  if (outside.length === 0) return null;
  return (
    <p>
      The ledger has {counted(outside.length, 'round')} from before or after this file, such as{' '}
      {outside.slice(0, OUTSIDE_SHOWN).map(({ roundId }) => (
        <>
          <a href={`#/history/${roundId}`}>…{roundId.slice(-8)}</a>{' '}
        </>
      ))}
      . For an older export or one of a period, choose the ledger that was exported with it.
    </p>
  );
}

export function FileVerdict({ result, allowGaps }: { result: FileResult; allowGaps: boolean }): JSX.Element {
  const { name, counts, faults, gaps, excused, ledger } = result;
  const [tone, words] = conclusionOf(result, allowGaps);
  const findings = allowGaps ? faults : [...faults, ...gaps];
  const absent = ledger?.absent ?? [];
  const ofLedger = [...(ledger?.faults ?? []), ...absent.map(describeAbsence)];
  const listed = [
    ...findings.map(({ line, message }) => `Line ${line}: ${message}`),
    ...ofLedger.slice(0, FINDINGS_KEPT).map((finding) => `Ledger: ${finding}`),
    ...excused.map(({ line, message }) => `Line ${line}: ${message}`),
  ];
  const unlisted =
    counts.failed +
    counts.chainFaults +
    (allowGaps ? 0 : counts.gaps) -
    findings.length +
    Math.max(0, ofLedger.length - FINDINGS_KEPT);
  const hasGaps = counts.gaps > 0 || ledger?.absent.some(({ state }) => state === 'missing');
  const byStatus = (['verified', 'pending', 'stacked', 'failed'] as const).map(
    (kind) => `${chips(counts[kind])} ${kind}`,
  );
  return (
    <>
      <p class={`verdict ${tone}`}>
        {name} {words}.
      </p>
      <p>
        {counted(counts.rounds, 'round')}: {byStatus.join(', ')}. {counted(counts.chainFaults, 'chain fault')}
        , {counted(counts.gaps, 'gap')}
        {counts.roundsSatOut > 0 && `, ${counted(counts.roundsSatOut, 'round')} sat out`}.
      </p>
      {counts.pending > 0 && (
        <p>Pending rounds hold so far. Their cards can be checked once their shoe is retired.</p>
      )}
      {allowGaps && <p>With gaps accepted, this does not show that no round was removed.</p>}
      {listed.length > 0 && (
        <ul class="findings">
          {listed.map((finding) => (
            <li>{finding}</li>
          ))}
          {unlisted > 0 && <li>And {chips(unlisted)} more.</li>}
        </ul>
      )}
      {ledger && <OutsideRounds {...ledger} />}
      {notesOnGaps(counts).map((note) => (
        <p>{note}</p>
      ))}
      {hasGaps && !allowGaps && <p>If the export was filtered, tick “Accept gaps”.</p>}
      {ledger ? (
        <p class="quiet">
          Held against the player’s ledger, which has no tournament’s rounds. Not checked: the signed journal.{' '}
          <code>blackjack verify</code> checks it with <code>--proof</code>.
        </p>
      ) : (
        <p class="quiet">
          Not checked: the ledger and the signed journal, which are not in this file.{' '}
          <code>blackjack verify</code> checks them with <code>--ledger</code> and <code>--proof</code>.
        </p>
      )}
    </>
  );
}
