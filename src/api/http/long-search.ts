import { Problem } from '../../core/problems/problem.js';
import type { Call } from './call.js';

export const clientLeft = (): Problem => new Problem('request-timeout', 'The client left.');

/** Runs a search that may be silent for minutes. The signal ends it if its client leaves. */
export async function whileClientWaits<Result>(
  { request: { socket } }: Pick<Call, 'request'>,
  search: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (socket.destroyed) throw clientLeft();
  const waiting = new AbortController();
  const leave = (): void => waiting.abort(clientLeft());
  const { timeout = 0 } = socket;
  socket.once('close', leave).setTimeout(0);
  try {
    return await search(waiting.signal);
  } finally {
    socket.off('close', leave).setTimeout(timeout);
  }
}

/** Passes pages on until their client leaves. It is dropped as silent only if it stops taking them. */
export async function* whileClientReads<Page>(
  { request: { socket } }: Pick<Call, 'request'>,
  pages: AsyncIterable<Page>,
): AsyncGenerator<Page> {
  for await (const page of pages) {
    if (socket.destroyed) throw clientLeft();
    socket.setTimeout(socket.timeout ?? 0);
    yield page;
  }
}
