import type { Round, Verdict } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import type { Findings } from './use-fair-play.js';

export function failureText({ number, cause }: Verdict): string {
  return `${t('table.checkFailed', { number })} ${cause ? t(`table.failure-${cause}`) : ''}`.trim();
}

function verdictText(verdict: Verdict): string {
  const { number, status, ownSeed } = verdict;
  return status === 'failed' ? failureText(verdict) : t(`table.verdict-${status}`, { number, ownSeed });
}

export function tallyText({ verified, pending }: Findings): string {
  return [
    verified > 0 && t('table.roundsChecked', { count: verified }),
    pending > 0 && t('table.roundsPending', { count: pending }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** For the corner of the felt. `round` is the player's own settled round, if that is what lies there. */
export function FairPlayBadge({
  findings,
  round,
}: {
  findings: Findings;
  round: Round | null;
}): JSX.Element | null {
  const { latest, firstFailure } = findings;
  if (firstFailure) return <p class="felt-note check tag lost">{t('table.badge-failed')}</p>;
  if (!round) return null;
  return (
    <p class="felt-note check tag">
      {t(`table.badge-${latest?.roundId === round.id ? latest.status : 'unchecked'}`)}
    </p>
  );
}

export function FairPlayReport({ findings }: { findings: Findings }): JSX.Element {
  if (!findings.latest) return <p>{t('table.aboutChecks')}</p>;
  return (
    <p>
      {verdictText(findings.latest)} {tallyText(findings)}
    </p>
  );
}
