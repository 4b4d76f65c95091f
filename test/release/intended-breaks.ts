// Each pattern matches what `breakingChanges` reports, or a name that has gone from a release's surface.json.

/** What today's build breaks on purpose. CHANGELOG.md gives each its upgrade step. */
export const INTENDED_BREAKS = [
  // A transfer that is sent again without a key would pay twice.
  /^\/v1\/players\/{id}\/transfers: post: parameter Idempotency-Key in header is now required$/,
  // It served only the verifier of 0.1.0, which cannot read a new round.
  /^\/v1\/rounds\/export: get: parameter formatVersion in query is gone$/,
  // Every journal is signed.
  /: (value no-signing-key|code `no-signing-key`) is gone$/,
  // A recovery always disables them.
  /^blackjack recover --disable-webhooks$/,
  // A duplicate waits for the first request, and gets its reply.
  /: (value request-in-flight|code `request-in-flight`) is gone$/,
];

/** Requests that take all they did and more, which the comparer cannot tell from a pattern's text. */
export const WIDENINGS = [
  /\/bets: post: application\/json: clientSeed: minLength is now 1$/,
  /: (stackedCards|cards|otherCards|upcard|dealerSecondCard): pattern is now "\^\(10\|\[1-9ATJQKatjqk\]\)\[CDHScdhs♣♦♥♠\]\?\$"$/,
  /\/bets: post: application\/json: stackedCards: maxLength is now 3$/,
];
