import { invalidRequest } from '../../core/problems/problem.js';
import { Optional, time } from './request-fields.js';

export class PeriodQuery {
  @Optional(time, 'Inclusive. An ISO 8601 date or time, in UTC unless it has an offset.') from?: Date;
  @Optional(time, 'Exclusive. An ISO 8601 date or time, in UTC unless it has an offset.') to?: Date;
}

export function checkPeriod({ from, to }: PeriodQuery): void {
  if (from && to && from > to) throw invalidRequest({ pointer: '/from', detail: 'must not be after to' });
}
