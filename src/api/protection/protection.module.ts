import { Module } from '@nestjs/common';
import { OwnChanges } from './own-changes.js';
import { ProtectionController } from './protection.controller.js';
import { ProtectionService } from './protection.service.js';
import { RealityChecksController } from './reality-checks.controller.js';
import { RealityChecksService } from './reality-checks.service.js';

@Module({
  controllers: [ProtectionController, RealityChecksController],
  providers: [OwnChanges, ProtectionService, RealityChecksService],
})
export class ProtectionModule {}
