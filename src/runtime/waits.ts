/** Durations that no setting changes. They are an argument of `Settings`, so that a test need not sit them out. */
export const WAITS = {
  /** Before the books close: time for other replicas to commit what they have already decided. */
  closingGraceMs: 200,
  sealingPauseMs: 250,
  webhookLookMs: 500,
  walletLookMs: 500,
  tournamentLookMs: 500,
  /** How long a wallet has to answer. */
  walletAnswerMs: 3000,
  /** How long a reply waits for its credit or rollback. */
  walletReplyMs: 1000,
  standbyLookMs: 1000,
  /** How long the standby has to replay a mark. */
  standbyPatienceMs: 1000,
  /** How long a reading goes by one mark, and so how far behind the primary its later pages can fall. */
  standbyMarkMs: 1000,
  heartbeatMs: 1000,
  /** A replica that is silent for this long is taken for dead. If it was only stalled, its next heartbeat stops it. */
  silenceMs: 5000,
};

export type Waits = typeof WAITS;
