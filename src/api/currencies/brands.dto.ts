import { ApiSchema } from '@nestjs/swagger';
import { PageOf } from '../http/paging.js';
import { Text, Whole } from '../http/reply-fields.js';

@ApiSchema({ name: 'Brand' })
export class BrandDto {
  @Text('As players and tables were created with it.') id!: string;
  @Whole('How many players have it, erased ones included.') players!: number;
  @Whole('How many tables have it, retired ones included.') tables!: number;
}

@ApiSchema({ name: 'BrandPage' })
export class BrandPageDto extends PageOf(BrandDto, 'In order of `id`.') {}
