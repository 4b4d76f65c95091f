import type { Call } from './caller.js';
import { Problem } from '../problems/problem.js';

/** Passes a search's pages on until its client leaves. One that finds nothing for long is not dropped as silent. */
export async function* whileClientWaits<Page>(call: Call, pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  const { socket } = call.request;
  for await (const page of pages) {
    if (socket.destroyed) throw new Problem('request-timeout', 'The client left.');
    socket.setTimeout(socket.timeout ?? 0);
    yield page;
  }
}
