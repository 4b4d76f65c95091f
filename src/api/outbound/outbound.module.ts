import { Module } from '@nestjs/common';
import { Courier } from './courier.js';

@Module({ providers: [Courier], exports: [Courier] })
export class OutboundModule {}
