import { Controller, Get, Param } from '@nestjs/common';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { ANYONE, Route, SIGNED_IN } from '../http/route.js';
import { IdParam } from '../http/validation.js';
import { JournalKeyDto } from './journal.dto.js';
import { TreeService } from './tree.service.js';

const TEXT = { 'text/plain': { type: 'string' } };
const BYTES = 'application/octet-stream';

@ApiTags('Journal')
@Controller('v1')
export class TreeController {
  constructor(private readonly tree: TreeService) {}

  @Get('journal/key')
  @Route({
    operationId: 'getJournalKey',
    summary: 'Read the key that checks checkpoints',
    roles: ANYONE,
    gives: JournalKeyDto,
  })
  key(): JournalKeyDto {
    return this.tree.key();
  }

  @Get('journal/checkpoint')
  @Route({
    operationId: 'getCheckpoint',
    summary: "Read the journal's signed size and root",
    description: 'A C2SP tlog-checkpoint.',
    roles: ANYONE,
    gives: TEXT,
    refusals: ['journal-forked'],
  })
  checkpoint(): Promise<string> {
    return this.tree.checkpoint();
  }

  @Get('journal/tile/*')
  @Route({
    operationId: 'getTile',
    summary: 'Read a tile of the tree',
    description: 'As C2SP tlog-tiles says. A whole tile may be cached for good.',
    roles: ANYONE,
    gives: { [BYTES]: { type: 'string', contentMediaType: BYTES } },
    refusals: ['not-found'],
  })
  @ApiParam({
    name: 'path',
    description: 'The level or `entries`, the number, and `.p/` with the width of a partial tile.',
    example: '0/000.p/1',
    schema: { type: 'string', maxLength: 64 },
  })
  async tile(@CurrentCall() { reply }: Call, @Param() path: Record<string, string>): Promise<Buffer> {
    const { bytes, whole } = await this.tree.tile(path['*']);
    reply.type(BYTES);
    if (whole) reply.header('cache-control', 'public, max-age=31536000, immutable');
    return bytes;
  }

  @Get('rounds/:id/proof')
  @Route({
    operationId: 'getRoundProof',
    summary: 'Get signed proof that a round is in the journal',
    description:
      'A C2SP tlog-proof of the leaf `round:<hash>`. `blackjack verify --proof` checks it offline.',
    roles: SIGNED_IN,
    id: { description: "A round's id." },
    gives: TEXT,
    refusals: ['not-sealed', 'journal-forked'],
  })
  proof(@CurrentCall() { caller }: Call, @IdParam() id: string): Promise<string> {
    return this.tree.proof(caller, id);
  }
}
