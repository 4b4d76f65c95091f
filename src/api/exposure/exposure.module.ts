import { Module } from '@nestjs/common';
import { OddsModule } from '../odds/odds.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { ExposureController } from './exposure.controller.js';
import { ExposureService } from './exposure.service.js';
import { NewTablesController } from './new-tables.controller.js';

@Module({
  imports: [OddsModule, TablesModule],
  controllers: [NewTablesController, ExposureController],
  providers: [ExposureService],
})
export class ExposureModule {}
