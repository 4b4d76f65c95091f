import {
  type BlackjackClient,
  dataOf,
  isProblem,
  type Session,
  type WatchOptions,
} from 'blackjack-service/client';

/** Others move at a shared table, and its turns are timed. */
const SHARED_EVERY_MS = 1000;
const PRIVATE_EVERY_MS = 3000;
const PATIENCE_MS = 15_000;

/** As the client's `watch`, but it holds no connection. */
export async function* pollSession(
  { api }: BlackjackClient,
  { id, shared }: Session,
  { signal, onConnection }: Required<WatchOptions>,
): AsyncGenerator<Session> {
  let last = '';
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, shared ? SHARED_EVERY_MS : PRIVATE_EVERY_MS));
    if (signal.aborted) return;
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
    const session = await dataOf(
      api.GET('/v1/sessions/{id}', { params: { path: { id } }, signal: inTime }),
    ).catch((error: unknown) => {
      if (isProblem(error) && error.status < 500 && error.status !== 429) throw error;
    });
    if (signal.aborted) return;
    onConnection(session !== undefined);
    if (!session || JSON.stringify(session) === last) continue;
    last = JSON.stringify(session);
    yield session;
    if (session.status === 'closed') return;
  }
}
