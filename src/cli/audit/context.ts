import type { CheckpointChain } from './checkpoint-chain.js';
import type { Report } from './report.js';
import type { Service } from './service.js';

/** What the steps of a run share. */
export interface Audit {
  service: Service;
  checkpoints: CheckpointChain;
  report: Report;
}
