import { Module } from '@nestjs/common';
import { OrphanedTokens } from './orphaned-tokens.js';
import { RevocationsService } from './revocations.service.js';
import { StaffKeysController } from './staff-keys.controller.js';
import { StaffKeysService } from './staff-keys.service.js';
import { StaffKeysStore } from './staff-keys.store.js';

@Module({
  controllers: [StaffKeysController],
  providers: [StaffKeysService, StaffKeysStore, OrphanedTokens, RevocationsService],
})
export class StaffKeysModule {}
