/** A change with a `pulse` is written only if `replica_pulse()` still gives that. */
export type RecoveryChange =
  | {
      does: 'begin';
      pulse: string;
      journalId: string;
      /** Public keys to retire, besides all that the database knows. */
      signingKeys: string[];
      /** The ids of keys without which some open sessions cannot be closed. */
      lackedSeedKeys: string[];
    }
  | { does: 'finish' }
  | { does: 'accept-move'; pulse: string };
