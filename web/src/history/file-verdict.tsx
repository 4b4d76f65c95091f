import type { JSX } from 'preact';
import { allHolds } from '../../../src/core/audit/verify-export.js';
import { t, type TextKey } from '../words/language.js';
import type { FileResult, LedgerResult } from './check-file.js';
import { FileFindings } from './file-findings.js';

const OUTSIDE_SHOWN = 5;

function conclusionOf({ counts, ledger }: FileResult, allowGaps: boolean): [tone: string, words: TextKey] {
  const has = (wanted: string): boolean => Boolean(ledger?.absent.some(({ state }) => state === wanted));
  if (!allHolds(counts, allowGaps) || ledger?.faults.length || (has('missing') && !allowGaps))
    return ['bad', 'verify.fileFails'];
  if (has('missing')) return ['unsure', 'verify.fileLacksRounds'];
  if (allowGaps) return ['good', 'verify.filePasses'];
  if (ledger?.outside.length) return ['unsure', 'verify.fileIsPart'];
  if (counts.roundsUnproved > 0 || has('unknown')) return ['unsure', 'verify.fileUnproved'];
  return ['good', 'verify.filePasses'];
}

function OutsideRounds({ outside }: LedgerResult): JSX.Element | null {
  if (outside.length === 0) return null;
  return (
    <p>
      {t('verify.outside', { count: outside.length })}{' '}
      {outside.slice(0, OUTSIDE_SHOWN).map(({ roundId }) => (
        <>
          <a href={`#/history/${roundId}`}>…{roundId.slice(-8)}</a>{' '}
        </>
      ))}
      {outside.length > OUTSIDE_SHOWN && t('verify.more', { count: outside.length - OUTSIDE_SHOWN })}
    </p>
  );
}

/** A text marks a command with backticks. */
const withCode = (text: string): (JSX.Element | string)[] =>
  text.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part));

export function FileVerdict({ result, allowGaps }: { result: FileResult; allowGaps: boolean }): JSX.Element {
  const { name, counts, ledger } = result;
  const { rounds, verified, pending, stacked, failed, chainFaults, gaps, roundsSatOut } = counts;
  const [tone, words] = conclusionOf(result, allowGaps);
  const hasGaps = gaps > 0 || ledger?.absent.some(({ state }) => state === 'missing');
  return (
    <>
      <p class={`verdict ${tone}`}>{t(words, { name })}</p>
      <p>
        {t('verify.roundCounts', { rounds, verified, pending, stacked, failed })}{' '}
        {t('verify.chainCounts', { chainFaults, gaps, roundsSatOut })}
      </p>
      {pending > 0 && <p>{t('verify.pendingNote')}</p>}
      {allowGaps && <p>{t('verify.gapsAccepted')}</p>}
      <FileFindings result={result} allowGaps={allowGaps} />
      {ledger && <OutsideRounds {...ledger} />}
      {counts.openingGaps > 0 && <p>{t('verify.openingGaps')}</p>}
      {counts.roundsUnproved > 0 && <p>{t('verify.unprovedRounds')}</p>}
      {hasGaps && !allowGaps && <p>{t('verify.ifFiltered')}</p>}
      <p class="quiet">{withCode(t(ledger ? 'verify.scopeWithLedger' : 'verify.scopeWithoutLedger'))}</p>
    </>
  );
}
