// These follow from what they pay for, so that the wallet knows a repeat even if it comes from a restored database.
import { v5 } from 'uuid';

const NAMESPACE = '5b0c6f0e-7a0d-4f57-9d43-6c1e2b8a9f31';

/** `round` is its name, `<sessionId>:<number>`. */
export const creditIdOf = (round: string, playerId: string): string =>
  v5(`credit ${round} ${playerId}`, NAMESPACE);

export const rollbackIdOf = (debitId: string): string => v5(`rollback ${debitId}`, NAMESPACE);
