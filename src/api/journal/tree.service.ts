import { Injectable } from '@nestjs/common';
import { proofText, verifierKeyText } from '../../core/audit/checkpoint.js';
import { proofSpans } from '../../core/audit/merkle.js';
import type { Caller } from '../../core/identity/caller.js';
import { Problem } from '../../core/problems/problem.js';
import { RoundsService } from '../rounds/rounds.service.js';
import type { JournalKeyDto } from './journal.dto.js';
import { JournalStore, TILE_WIDTH } from './journal.store.js';
import { Signer } from './signer.js';
import { TreeReader } from './tree-reader.js';

/** Every number has one spelling: no group of zeroes leads, and no level or width has a zero before it. */
const TILE_PATH = /^(entries|\d)\/(?!x000)((?:x\d{3}\/){0,3}\d{3})(?:\.p\/([1-9]\d{0,2}))?$/;

export interface Tile {
  bytes: Buffer;
  whole: boolean;
}

function withLength(leaf: string): Buffer {
  const bytes = Buffer.from(`\0\0${leaf}`);
  bytes.writeUInt16BE(bytes.length - 2);
  return bytes;
}

/** What the signed tree shows to others. */
@Injectable()
export class TreeService {
  constructor(
    private readonly store: JournalStore,
    private readonly signer: Signer,
    private readonly rounds: RoundsService,
  ) {}

  key(): JournalKeyDto {
    const { verifier } = this.signer.key;
    return { origin: verifier.name, verifierKey: verifierKeyText(verifier) };
  }

  async checkpoint(): Promise<string> {
    return (await this.signer.current()).note;
  }

  async tile(path: string): Promise<Tile> {
    const [, level, digits, partial] = TILE_PATH.exec(path) ?? [];
    const width = Number(partial ?? TILE_WIDTH);
    const wellFormed = digits && (!partial || width < TILE_WIDTH);
    const parts = wellFormed ? await this.partsOf(level, Number(digits.replace(/\D/g, ''))) : [];
    if (parts.length < width)
      throw new Problem(
        'not-found',
        'There is no such tile yet. A path looks like 0/000.p/5 or entries/x001/234.',
      );
    return { bytes: Buffer.concat(parts.slice(0, width)), whole: !partial };
  }

  async proof(caller: Caller, roundId: string): Promise<string> {
    const settled = await this.rounds.isSettled(caller, roundId);
    const index = await this.store.indexOfRound(roundId);
    if (index === undefined) {
      const reason = settled ? 'The round is not in the journal yet' : 'The round is still under way';
      throw new Problem('not-sealed', `${reason}. Ask again soon.`);
    }
    const { frontier, note } = await this.signer.current();
    const tree = new TreeReader(this.store);
    const path: string[] = [];
    for (const span of proofSpans(index, [0, frontier.size])) path.push(await tree.hashOf(span));
    return proofText({ index, path, note });
  }

  private async partsOf(level: string, tile: number): Promise<Buffer[]> {
    if (level === 'entries') return (await this.store.leaves(tile)).map(withLength);
    return (await this.store.tile(Number(level), tile)).map((hash) => Buffer.from(hash, 'hex'));
  }
}
