// A reply that is cut is asked for again. It is never evidence against the service.
import { backOff } from '../../client/backoff.js';
import { UnreadableError } from '../../core/audit/decode-file.js';

const MAX_CUTS_IN_A_ROW = 5;

export const rootCause = (error: Error): Error =>
  error.cause instanceof Error ? rootCause(error.cause) : error;

/** Throws unless another try may help. A lost connection is a `TypeError`, and one that a proxy hid leaves half a text. */
async function waitAfterCut(path: string, error: unknown, cuts: number): Promise<void> {
  if (!(error instanceof TypeError || error instanceof SyntaxError || error instanceof UnreadableError))
    throw error;
  if (cuts === MAX_CUTS_IN_A_ROW)
    throw new Error(`GET ${path} keeps breaking off, or is unreadable: ${rootCause(error).message}`, {
      cause: error,
    });
  await backOff(cuts, 0);
}

export async function repeatingIfCut<Reply>(path: string, read: () => Promise<Reply>): Promise<Reply> {
  for (let cuts = 1; ; cuts++) {
    try {
      return await read();
    } catch (error) {
      await waitAfterCut(path, error, cuts);
    }
  }
}

/** `open` must go on after what it has already given. */
export async function* resumingIfCut<Item>(
  path: string,
  open: () => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  for (let cuts = 1; ; cuts++) {
    try {
      for await (const item of open()) {
        cuts = 1;
        yield item;
      }
      return;
    } catch (error) {
      await waitAfterCut(path, error, cuts);
    }
  }
}
