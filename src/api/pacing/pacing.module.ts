import { Module } from '@nestjs/common';
import { Pace } from './pace.js';

/** The modules that import this share one pace. */
@Module({ providers: [Pace], exports: [Pace] })
export class PacingModule {}
