import type { Round, Verdict } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { counted } from '../words/numbers.js';
import type { Findings } from './use-fair-play.js';

const BADGES: Record<Verdict['status'], string> = {
  verified: '✓ Cards checked',
  pending: 'Check at shuffle',
  stacked: 'Practice cards',
  failed: '✗ Check failed',
};

export function failureText({ number, fault }: Verdict): string {
  return `Round ${number} failed this browser’s check. ${fault}`;
}

function verdictText(verdict: Verdict): string {
  const { number, status, ownSeed } = verdict;
  const seed = ownSeed ? 'shuffled with your seed' : 'shuffled without a seed from this tab';
  if (status === 'failed') return failureText(verdict);
  if (status === 'stacked') return `Round ${number} had practice cards, so only its seal was checked.`;
  if (status === 'verified') return `Round ${number} came from the shoe sealed before your bet, ${seed}.`;
  return `Round ${number} names the shoe sealed before your bet, ${seed}. Its cards are checked when the shoe is retired.`;
}

export function tallyText({ verified, pending }: Findings): string {
  const waiting = pending > 0 ? ` ${counted(pending, 'round')} must wait for the shoe to be retired.` : '';
  const checked = verified > 0 ? `This browser has checked the cards of ${counted(verified, 'round')}.` : '';
  return (checked + waiting).trim();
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
  if (firstFailure) return <p class="felt-note check tag lost">{BADGES.failed}</p>;
  if (!round) return null;
  return (
    <p class="felt-note check tag">{latest?.roundId === round.id ? BADGES[latest.status] : 'Not checked'}</p>
  );
}

export function FairPlayReport({ findings }: { findings: Findings }): JSX.Element {
  if (!findings.latest)
    return (
      <p>This browser checks each round that you bet on here against the seal that it saw before the bet.</p>
    );
  return (
    <p>
      {verdictText(findings.latest)} {tallyText(findings)}
    </p>
  );
}
