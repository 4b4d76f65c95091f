import { Module } from '@nestjs/common';
import { BrandsController } from './brands.controller.js';
import { BrandsStore } from './brands.store.js';

@Module({ controllers: [BrandsController], providers: [BrandsStore] })
export class BrandsModule {}
