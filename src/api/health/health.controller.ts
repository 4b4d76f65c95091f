import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { Metrics } from '../../runtime/metrics.js';
import { ANYONE, Route, STAFF } from '../http/route.js';
import { HealthDto } from './health.dto.js';
import { HealthService } from './health.service.js';

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(
    private readonly health: HealthService,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  @Route({
    operationId: 'getLiveness',
    summary: 'Check that the process runs',
    roles: ANYONE,
    probe: true,
    gives: HealthDto,
  })
  live(): HealthDto {
    return { status: 'ok' };
  }

  @Get('health/ready')
  @Route({
    operationId: 'getReadiness',
    summary: 'Check that the database takes writes and the journal moves',
    roles: ANYONE,
    probe: true,
    gives: HealthDto,
  })
  ready(): Promise<HealthDto> {
    return this.health.readiness();
  }

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Route({
    operationId: 'getMetrics',
    summary: "Read this replica's Prometheus metrics",
    roles: STAFF,
    gives: { 'text/plain': { type: 'string' } },
  })
  readMetrics(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
