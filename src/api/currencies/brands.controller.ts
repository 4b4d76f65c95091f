import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { type Page, Pager, PageQuery } from '../http/paging.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { type BrandDto, BrandPageDto } from './brands.dto.js';
import { BrandsStore } from './brands.store.js';
import { BRAND_PATTERN } from './currencies.dto.js';

const pager = new Pager<BrandDto>('brands', `(${BRAND_PATTERN})`, ({ id }) => id);

@ApiTags('Tables')
@Controller('v1/brands')
export class BrandsController {
  private readonly slots = new Slots('lists of brands', 4, 8);

  constructor(private readonly store: BrandsStore) {}

  @Get()
  @Route({
    operationId: 'listBrands',
    summary: 'List the brands in use',
    description: 'Those that a player or a table has.',
    roles: STAFF,
    gives: BrandPageDto,
  })
  async list(@CurrentCall() call: Call, @ValidQuery() query: PageQuery): Promise<Page<BrandDto>> {
    const [after = ''] = pager.after(query);
    this.slots.hold(call);
    return pager.page(query, await this.store.inOrder(after, query.limit + 1), (brand) => brand);
  }
}
