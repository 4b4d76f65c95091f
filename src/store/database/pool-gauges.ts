import { Injectable } from '@nestjs/common';
import { Metrics } from '../../runtime/metrics.js';
import { Database } from './database.js';

@Injectable()
export class PoolGauges {
  constructor({ connection: { pool } }: Database, metrics: Metrics) {
    metrics.gauge('pool_connections', 'Open database connections.', () => pool.totalCount);
    metrics.gauge('pool_idle_connections', 'Idle database connections.', () => pool.idleCount);
    metrics.gauge('pool_waiting', 'Queries waiting for a connection.', () => pool.waitingCount);
  }
}
