import { dataOf } from 'blackjack-service/client';
import { exactOrigins, isAllowed } from './ancestors.js';
import { connect } from './service.js';

/** Amounts count the currency's smallest unit. */
export type HostMessage =
  | { type: 'ready' | 'cashier' | 'exit' }
  | { type: 'round-started'; roundId: string }
  | { type: 'round-ended'; roundId: string; net: number }
  | { type: 'balance'; balance: number; currency: string | null };

const MOST_WAITING = 50;
const RETRY_MS = 3000;

export const isFramed = window.parent !== window;

/** A browser may not say, or may say "null" for a frame with `referrerpolicy="no-referrer"`. */
function originFromBrowser(): string | undefined {
  const told = (location.ancestorOrigins as DOMStringList | undefined)?.item(0);
  if (told && told !== 'null') return told;
  // After a navigation within the frame, the referrer is the frame's own last page.
  const referrer = document.referrer && new URL(document.referrer).origin;
  return referrer && referrer !== location.origin ? referrer : undefined;
}

let parentOrigin = isFramed ? originFromBrowser() : undefined;
let ancestors: string[] | undefined;
/** Not yet sent to an origin that is known to be the parent's. */
let waiting: { message: HostMessage; sentTo: Set<string> }[] = [];

function deliver(): void {
  if (!ancestors) return;
  // The browser drops a message for any origin but the parent's, so each exact one can be tried.
  const isKnown = parentOrigin !== undefined && isAllowed(parentOrigin, ancestors, location.origin);
  const targets = isKnown ? [parentOrigin!] : exactOrigins(ancestors, location.origin);
  for (const { message, sentTo } of waiting) {
    for (const target of targets.filter((origin) => !sentTo.has(origin))) {
      window.parent.postMessage({ source: 'blackjack', ...message }, target);
      sentTo.add(target);
    }
  }
  waiting = isKnown ? [] : waiting.slice(-MOST_WAITING);
}

async function learnAncestors(): Promise<void> {
  try {
    ancestors = (await dataOf(connect().api.GET('/v1/embedding'))).frameAncestors;
    deliver();
  } catch {
    setTimeout(() => void learnAncestors(), RETRY_MS);
  }
}

if (isFramed) {
  void learnAncestors();
  // A parent that hides its address, and fits only a wildcard, can give it away by posting anything.
  addEventListener('message', ({ source, origin }) => {
    if (source !== window.parent) return;
    parentOrigin = origin;
    deliver();
  });
}

/** Tells the page that frames this one, if its origin is in FRAME_ANCESTORS. Messages keep their order. */
export function tellHost(message: HostMessage): void {
  if (!isFramed) return;
  waiting.push({ message, sentTo: new Set() });
  deliver();
}

let isReady = false;

/** Says `ready`, once for each load of the page. */
export function tellReady(): void {
  if (!isReady) tellHost({ type: 'ready' });
  isReady = true;
}
