import type { TestPlayer } from './test-player.js';

export interface Check {
  /** Names its fault. */
  topic: string;
  /** What a right wallet does. */
  rule: string;
  fix: string;
  /** It is skipped unless these passed, so that one mistake is named once. */
  needs: Check[];
  run(player: TestPlayer): Promise<void>;
}
