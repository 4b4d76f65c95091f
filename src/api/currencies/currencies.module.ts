import { Global, Module } from '@nestjs/common';
import { BrandsController } from './brands.controller.js';
import { BrandsStore } from './brands.store.js';
import { CurrenciesController } from './currencies.controller.js';
import { CurrenciesService } from './currencies.service.js';
import { CurrenciesStore } from './currencies.store.js';

/** Global, since nearly every module takes a `currency`. */
@Global()
@Module({
  controllers: [CurrenciesController, BrandsController],
  providers: [CurrenciesService, CurrenciesStore, BrandsStore],
  exports: [CurrenciesService],
})
export class CurrenciesModule {}
