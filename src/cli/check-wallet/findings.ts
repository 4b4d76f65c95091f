/** Something that the wallet gets wrong. One with no `topic` is filed under the check that met it. */
export class Fault extends Error {
  constructor(
    seen: string,
    readonly fix?: string,
    readonly topic?: string,
  ) {
    super(seen);
  }
}

/** The wallet may be right, but it cannot be judged like this. */
export class CannotCheck extends Error {}

export const TOO_SLOW = 'too slow';
export const NO_ANSWER = 'no answer';
export const REDIRECT = 'redirect';
export const TOO_BIG = 'size of an answer';

/** Tries every case, and gives one fault for all that fail, since they most likely have one cause. */
export async function tryEach<Case>(
  cases: readonly Case[],
  attempt: (each: Case) => Promise<void>,
): Promise<void> {
  const seen: string[] = [];
  for (const each of cases) {
    await attempt(each).catch((error: unknown) => {
      if (!(error instanceof Fault) || error.topic) throw error;
      seen.push(error.message);
    });
  }
  if (seen.length > 0) throw new Fault(seen.join(' '));
}

/** As `Promise.all`, but no call is still under way when it throws. */
export async function atOnce<Result>(calls: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}
