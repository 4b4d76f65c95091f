import { Injectable } from '@nestjs/common';
import { arePlayChips, type Chips } from '../../core/books/chips.js';
import type { Caller } from '../../core/identity/caller.js';
import { notFound, Problem } from '../../core/problems/problem.js';
import { isUuid } from '../../store/database/ids.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { playerMeant } from '../access/own-player.js';
import { type Page, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { playerOf, unerasedPlayerOf } from './player-of.js';
import type { PlayerDto, PlayersQuery, RenamePlayerDto } from './players.dto.js';
import { type Identity, PlayersStore } from './players.store.js';

const pager = Pager.byId<PlayerDto>('players');

function requireErasable({ balance, openStakes, restrictions }: PlayerDto, chips: Chips): void {
  const refuse = (why: string): never => {
    throw new Problem('not-erasable', why);
  };
  if (openStakes > 0) refuse('The player has chips at stake. Close its sessions with finish=true first.');
  if (!arePlayChips(chips) && balance > 0) refuse(`The player has ${balance} chips. Withdraw them first.`);
  if (restrictions.length > 0) refuse(`A ${restrictions[0].type} is in force, and erasing would undo it.`);
}

/** Reads, renames and erases players. */
@Injectable()
export class PlayersService {
  constructor(
    private readonly store: PlayersStore,
    private readonly commands: CommandRunner,
  ) {}

  async get(caller: Caller, idOrMe: string): Promise<PlayerDto> {
    const id = playerMeant(caller, idOrMe);
    const player = isUuid(id) && (await this.store.find(id));
    if (!player) throw notFound('player');
    return player;
  }

  list(query: PlayersQuery, signal: AbortSignal): Promise<Page<PlayerDto>> {
    const [before] = pager.after(query);
    return pager.firstOf(query, this.store.newestFirst(query, before, signal));
  }

  withIds(ids: string[]): Promise<Map<string, Identity>> {
    return this.store.withIds(ids);
  }

  rename(request: CommandRequest, playerId: string, dto: RenamePlayerDto): Promise<Outcome<PlayerDto>> {
    const { name } = dto;
    return this.commands.run({
      request,
      dto,
      playerId,
      decide: async (snapshot) => {
        const same = unerasedPlayerOf(snapshot).name === name;
        const player = await this.get(request.caller, playerId);
        const change = writing(
          { kind: 'rename-player', playerId, name },
          logEntry('player-renamed', playerId),
        );
        return { change: same ? null : change, finish: () => ({ ...player, name }) };
      },
      // No stored reply may hold a name.
      replay: () => this.get(request.caller, playerId),
    });
  }

  erase(request: CommandRequest, playerId: string, dto?: ReasonDto): Promise<Outcome<PlayerDto>> {
    return this.commands.run({
      request,
      dto,
      playerId,
      decide: async (snapshot) => {
        const player = await this.get(request.caller, playerOf(snapshot).id);
        if (player.erasedAt) return { change: null, finish: () => player };
        const { id: accountId, chips } = playerOf(snapshot).account;
        requireErasable(player, chips);
        const at = new Date(snapshot.now).toISOString();
        const change: Change = {
          conditions: [{ kind: 'open-rounds', playerId, most: 0 }],
          writes: [
            { kind: 'erase-player', playerId },
            { kind: 'sign-out', playerIds: [playerId] },
            logEntry('player-erased', playerId, { before: { erasedAt: null }, after: { erasedAt: at } }),
          ],
        };
        if (!arePlayChips(chips)) change.conditions.push({ kind: 'funds', accountId, most: 0 });
        return { change, finish: () => ({ ...player, name: '', externalId: null, erasedAt: at }) };
      },
      replay: () => this.get(request.caller, playerId),
    });
  }
}
