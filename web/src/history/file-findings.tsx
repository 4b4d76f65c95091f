import type { JSX } from 'preact';
import { showId } from '../../../src/core/audit/difference.js';
import type { Finding } from '../../../src/core/audit/verify-export.js';
import type { AbsentRound } from '../../../src/core/audit/verify-player.js';
import { t } from '../words/language.js';
import { utcTime } from '../words/numbers.js';
import { type FileResult, FINDINGS_KEPT } from './check-file.js';
import { Explained, type Explanation } from './explained.js';

function explainFinding(finding: Finding): Explanation {
  const { kind, line, message } = finding;
  if (!('lacking' in finding)) return { text: t(`verify.finding-${kind}`, { line }), detail: message };
  const { lacking } = finding;
  const count = lacking.last - lacking.first + 1;
  return {
    text: t(`verify.finding-${kind}`, { ...lacking, sessionId: showId(lacking.sessionId), line, count }),
  };
}

function explainAbsence({ roundId, state, entries }: AbsentRound): Explanation {
  const values = { id: showId(roundId), time: utcTime(entries[0].createdAt) };
  return { text: t(`verify.absent-${state === 'under way' ? 'underWay' : state}`, values) };
}

export function FileFindings({
  result,
  allowGaps,
}: {
  result: FileResult;
  allowGaps: boolean;
}): JSX.Element | null {
  const { counts, faults, gaps, excused, ledger } = result;
  const findings = allowGaps ? faults : [...faults, ...gaps];
  const ofLedger = [
    ...(ledger?.faults ?? []).map((detail) => ({ text: t('verify.finding-ledger'), detail })),
    ...(ledger?.absent ?? []).map(explainAbsence),
  ];
  const listed = [
    ...findings.map(explainFinding),
    ...ofLedger.slice(0, FINDINGS_KEPT),
    ...excused.map(explainFinding),
  ];
  const found = counts.failed + counts.chainFaults + (allowGaps ? 0 : counts.gaps);
  const unlisted = found - findings.length + Math.max(0, ofLedger.length - FINDINGS_KEPT);
  if (listed.length === 0) return null;
  return (
    <ul class="findings">
      {listed.map((explanation) => (
        <li>
          <Explained {...explanation} />
        </li>
      ))}
      {unlisted > 0 && <li>{t('verify.more', { count: unlisted })}</li>}
    </ul>
  );
}
