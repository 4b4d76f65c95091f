import { Global, Module } from '@nestjs/common';
import { CurrenciesController } from './currencies.controller.js';
import { CurrenciesService } from './currencies.service.js';
import { CurrenciesStore } from './currencies.store.js';

/** Global, since nearly every module takes a `currency`. */
@Global()
@Module({
  controllers: [CurrenciesController],
  providers: [CurrenciesService, CurrenciesStore],
  exports: [CurrenciesService],
})
export class CurrenciesModule {}
