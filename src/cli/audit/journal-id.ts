import { showId } from '../../core/audit/difference.js';
import type { Audit } from './context.js';
import { FinalFault } from './report.js';
import type { Pins } from './state.js';

/** Pins the first id, and gives the fault for any other. `keeper` names what holds the pins. */
export function pinJournalId(pins: Pins, journalId: string | undefined, keeper: string): string | null {
  pins.journalId ??= journalId;
  if (pins.journalId === journalId) return null;
  return `the journal's id has changed from ${showId(pins.journalId)} to ${showId(journalId)}. Either this is another service, or its database was restored from a backup and history was lost. Ask the operator which, keep this ${keeper} as evidence, and start a new one.`;
}

export async function checkJournalId(
  { service, checkpoints, report }: Audit,
  pins: Pins,
  keeper: string,
): Promise<void> {
  const fault = pinJournalId(pins, (await service.feed(0, 1)).journalId, keeper);
  if (!fault) return;
  report.fault(fault);
  await checkpoints.current();
  throw new FinalFault('the new journal was not read');
}
