import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Settings } from '../../runtime/settings.js';
import { ANYONE, Route } from '../http/route.js';
import { EmbeddingDto } from './tokens.dto.js';

@ApiTags('Tokens and launches')
@Controller('v1/embedding')
export class EmbeddingController {
  constructor(private readonly settings: Settings) {}

  @Get()
  @Route({
    operationId: 'getEmbedding',
    summary: 'See which sites may frame the table',
    roles: ANYONE,
    gives: EmbeddingDto,
  })
  get(): EmbeddingDto {
    return { frameAncestors: this.settings.frameAncestors };
  }
}
