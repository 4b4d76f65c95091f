import { ConnectionError, dataOf } from 'blackjack-service/client';

/** As `dataOf`, for a reply that is not JSON. The client hands that over unread, so it can still break off. */
export function download<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<NonNullable<Data>> {
  return dataOf(call).catch((error: unknown) => {
    throw error instanceof TypeError ? new ConnectionError(error) : error;
  });
}
