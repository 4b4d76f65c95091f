/** A secret is as it is to be stored. */
export type WebhookChange = { id: string } & (
  | { does: 'create'; url: string; types: string[]; secret: string; from: number; maxWebhooks: number }
  | { does: 'rotate'; secret: string; oldSecretUntil: string }
  | { does: 'rewind'; from?: number }
  | { does: 'delete' }
);
