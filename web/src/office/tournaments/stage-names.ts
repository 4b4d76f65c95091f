import type { Stage } from '../../tournaments/stage.js';

export const STAGE_NAMES: Record<Stage, string> = {
  scheduled: 'Scheduled',
  running: 'Running',
  paying: 'Paying its prizes',
  finished: 'Finished',
  cancelled: 'Cancelled',
};
