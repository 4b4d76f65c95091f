import type { OperatorLogEntry } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { officeLink } from '../links.js';
import type { Subjects } from './subjects.js';

export type SubjectKind =
  'player' | 'game' | 'currency' | 'table' | 'tournament' | 'key' | 'wallet' | 'webhook' | 'database';

interface SubjectLinkProps {
  kind: SubjectKind;
  entry: OperatorLogEntry;
  subjects: Subjects;
}

/** Leads to the subject's own page, or else to all that is logged about it. */
export function SubjectLink({ kind, entry: { subjectId }, subjects }: SubjectLinkProps): JSX.Element {
  const name = subjects.nameOf(subjectId);
  const texts: Record<SubjectKind, string> = {
    player: name ?? 'Erased player',
    game: name ? `Game at ${name}` : 'Game',
    currency: `Currency ${subjectId}`,
    table: `Table ${name ?? subjectId}`,
    tournament: `Tournament ${name ?? subjectId}`,
    key: `Key ${name ?? subjectId}`,
    wallet: `Wallet ${subjectId}`,
    webhook: name ? `Webhook to ${name}` : 'Webhook',
    database: 'The database',
  };
  const hasPage = kind === 'player' || kind === 'wallet' || kind === 'tournament';
  return (
    <a
      href={hasPage ? officeLink(kind, { id: subjectId }) : officeLink('log', { subjectId })}
      title={subjectId}
    >
      {texts[kind]}
    </a>
  );
}
