import { Module } from '@nestjs/common';
import { KeysController } from './keys.controller.js';
import { KeysService } from './keys.service.js';
import { KeysStore } from './keys.store.js';
import { OrphanedTokens } from './orphaned-tokens.js';
import { RevocationsService } from './revocations.service.js';

@Module({
  controllers: [KeysController],
  providers: [KeysService, KeysStore, OrphanedTokens, RevocationsService],
})
export class KeysModule {}
