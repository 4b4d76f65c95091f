import { Module } from '@nestjs/common';
import { OwnChanges } from './own-changes.js';
import { ProtectionController } from './protection.controller.js';
import { ProtectionService } from './protection.service.js';

@Module({ controllers: [ProtectionController], providers: [OwnChanges, ProtectionService] })
export class ProtectionModule {}
