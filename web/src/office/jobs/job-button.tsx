import type { Scope } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useDesk } from '../desk.js';
import { type Job, titleOf } from './job.js';

export function JobButton({ needs, ...job }: Job & { needs?: Scope }): JSX.Element | null {
  const { can, start } = useDesk();
  if (needs && !can(needs)) return null;
  return (
    <button aria-label={titleOf(job)} onClick={() => start(job)}>
      {job.verb}
    </button>
  );
}
