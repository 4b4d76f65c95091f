import { jest } from '@jest/globals';
import { ExposureService } from '../../src/api/exposure/exposure.service.js';

/** A start on a release's data takes seconds to print which of its tables can be beaten. Few tests read that. */
export function withoutJudgingTables(start) {
  const naming = jest.spyOn(ExposureService.prototype, 'nameBeatableTables').mockResolvedValue();
  return start().finally(() => naming.mockRestore());
}
