import { useState } from 'preact/hooks';
import type { SystemName } from '../../../src/core/analysis/counting/systems.js';
import { Kept } from '../account/kept.js';

export interface Choices {
  tableId: string;
  system: SystemName;
  /** Rounds from one question to the next. */
  every: number;
  asksTrueCount: boolean;
}

/** The count is not among these: it always comes from the session's unseen cards. */
export interface Training extends Choices {
  sessionId: string;
  /** The number of the round after which the last question was answered. */
  answeredAfter: number;
  right: number;
  asked: number;
}

/** It outlasts a reload, and the tab. */
export function useTraining(playerId: string): [Training | null, (training: Training) => void] {
  const [kept] = useState(() => new Kept('localStorage', `blackjack.training.${playerId}`));
  const [training, setTraining] = useState(() => JSON.parse(kept.get() ?? 'null') as Training | null);
  const keep = (next: Training): void => {
    kept.set(JSON.stringify(next));
    setTraining(next);
  };
  return [training, keep];
}
