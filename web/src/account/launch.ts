// What a tab keeps of the operator's link that signed it in. It goes with the tab, so that it cannot sign in the next
// person at this computer.
import { isProblem } from 'blackjack-service/client';
import { connect } from '../shell/service.js';
import { Kept } from './kept.js';

export interface Launch {
  /** Used up. It tells a reload of the same link from a new one. */
  code: string;
  token: string;
  tableId: string | null;
  language: string | null;
  /** From the service's reply and never from an address, which anyone could write. */
  returnUrl: string | null;
}

const kept = new Kept('sessionStorage', 'blackjack.launch');

export const heldLaunch = (): Launch | null => JSON.parse(kept.get() ?? 'null') as Launch | null;

/** Where storage is denied, only the address can tell a reloaded page that it had a launch, and in which language. */
const MARK = 'launched';

function setMark(language: string | null): void {
  const url = new URL(location.href);
  if (language === null) url.searchParams.delete(MARK);
  else url.searchParams.set(MARK, language);
  history.replaceState(history.state, '', url);
}

const mark = (): string | null => new URLSearchParams(location.search).get(MARK);

export const wasLaunched = (): boolean => heldLaunch() !== null || mark() !== null;

export const launchLanguage = (): string | null => heldLaunch()?.language ?? mark();

export function forgetLaunch(): void {
  kept.set(null);
  if (mark() !== null) setMark(null);
}

/** Null if the code was used elsewhere, or is too old. */
export async function redeem(code: string): Promise<Launch | null> {
  const held = heldLaunch();
  if (held?.code === code) return held;
  try {
    const { token, tableId, language, returnUrl } = await connect().redeem(code);
    const launch = { code, token, tableId, language, returnUrl };
    kept.set(JSON.stringify(launch));
    if (!kept.lasts) setMark(language ?? '');
    return launch;
  } catch (error) {
    if (isProblem(error, 'unauthorized', 'invalid-request')) return null;
    throw error;
  }
}
