import { Module } from '@nestjs/common';
import { TableChangesService } from './table-changes.service.js';
import { TablesController } from './tables.controller.js';
import { TablesService } from './tables.service.js';
import { TablesStore } from './tables.store.js';

@Module({
  controllers: [TablesController],
  providers: [TablesService, TableChangesService, TablesStore],
  exports: [TablesService, TableChangesService],
})
export class TablesModule {}
