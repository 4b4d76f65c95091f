// What the service shows of a tournament is in rows that no hash covers, so it is held against the journal.
import { difference } from '../../core/audit/difference.js';
import { nameOfTournament, type Result, type TournamentsCheck } from '../../core/audit/tournaments-check.js';
import { type Place, poolOf } from '../../core/books/tournament.js';
import type { Audit } from './context.js';
import { journalEntries } from './downloads.js';
import type { Service } from './service.js';

const REMOVED = 'it has been removed';

const misshown = (id: string, fault: string): string =>
  `${nameOfTournament(id)} is not shown as the journal has it: ${fault}`;

async function checkStandings(service: Service, { id, places }: Result): Promise<string | null> {
  let line = 0;
  for await (const found of service.list<Place>(`/v1/tournaments/${encodeURIComponent(id)}/standings`)) {
    const fault = difference(`line ${line + 1} of its standings`, places[line++], found);
    if (fault) return fault;
  }
  return difference('the lines of its standings', places.length, line);
}

async function checkShown(service: Service, result: Result): Promise<string | null> {
  const { id, terms, status, entrants } = result;
  const shown = await service.find<object>('tournaments', id);
  if (!shown) return REMOVED;
  const fault = difference('tournament', { ...terms, status, entrants }, shown);
  if (fault || status === 'cancelled') return fault;
  return (
    difference('tournament', { pool: poolOf(terms, entrants) }, shown) ?? checkStandings(service, result)
  );
}

export async function checkResult(
  { service, report }: Audit,
  result: Result,
  onFault: (message: string) => void,
): Promise<void> {
  report.progress("reading a tournament's standings");
  const fault = await checkShown(service, result);
  if (fault) onFault(misshown(result.id, fault));
}

/** One that is shown as over must have ended since the journal was read, up to `size`. Else its prizes are withheld. */
export async function checkUnsettled(
  { service, checkpoints, report }: Audit,
  { unsettled }: TournamentsCheck,
  size: number,
): Promise<void> {
  const owedActions = new Map<string, string>();
  for (const [id, { terms, isCancelled }] of unsettled) {
    report.progress('asking about the unsettled tournaments');
    const shown = await service.find<{ status: string }>('tournaments', id);
    const fault = shown ? difference('tournament', terms, shown) : REMOVED;
    if (fault) report.fault(misshown(id, fault));
    if (shown?.status === 'finished' || (shown?.status === 'cancelled' && !isCancelled))
      owedActions.set(id, `tournament-${shown.status}`);
  }
  if (owedActions.size === 0) return;
  for await (const { type, data } of journalEntries(service, size, (await checkpoints.coveringNow()).size))
    if (type === 'action' && data && owedActions.get(data.subjectId) === data.action)
      owedActions.delete(data.subjectId);
  for (const [id, action] of owedActions)
    report.fault(misshown(id, `expected an action ${action}, found none`));
}
