/** A secret is as it is to be stored. */
export type WebhookChange = { id: string } & (
  | { does: 'create'; url: string; types: string[]; secret: string; from: number; maxWebhooks: number }
  | { does: 'redirect'; url: string }
  | { does: 'rotate'; secret: string; oldSecretUntil: string }
  /** Written only if it skips nothing before `wasNext`, where the log says that the skip begins. */
  | { does: 'rewind'; from?: number; wasNext: number }
  /** Written only while this attempt's claim is the latest. */
  | { does: 'disable'; claim: number; error: string }
  | { does: 'delete' }
);
