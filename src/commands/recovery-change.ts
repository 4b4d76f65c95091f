export interface RecoveryChange {
  journalId: string;
  disableWebhooks: boolean;
}
