import { Injectable } from '@nestjs/common';
import { arePlayChips, type Chips } from '../../core/books/chips.js';
import type { Caller } from '../../core/identity/caller.js';
import type { Belonging } from '../../core/play/visibility.js';
import { invalidRequest, notFound, Problem } from '../../core/problems/problem.js';
import { isUuid } from '../../store/database/ids.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { Loader } from '../../store/writes/loader.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { type Member, MembersStore } from '../access/members.store.js';
import { playerMeant } from '../access/own-player.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { type Page, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { Balances } from '../wallets/balances.js';
import { WalletsService } from '../wallets/wallets.service.js';
import { playerOf, unerasedPlayerOf } from './player-of.js';
import type { PlayerDto, PlayersQuery, RenamePlayerDto } from './players.dto.js';
import { type Identity, PlayersStore } from './players.store.js';

const pager = Pager.byId<PlayerDto>('players');

function requireErasable(
  { balance, openStakes, restrictions, walletId }: PlayerDto,
  chips: Chips,
  pending: number,
  tournamentId: string | null,
): void {
  const refuse = (why: string): never => {
    throw new Problem('not-erasable', why);
  };
  if (openStakes > 0) refuse('The player has chips at stake. Close its sessions with finish=true first.');
  if (!arePlayChips(chips) && tournamentId)
    refuse(`Tournament ${tournamentId} may yet owe the player a prize or a refund. Wait until it is over.`);
  if (pending > 0)
    refuse(
      `Its wallet knows it by its externalId, and has ${pending} transactions pending. Wait, or settle them.`,
    );
  if (!arePlayChips(chips) && !walletId && balance > 0)
    refuse(`The player has ${balance} chips. Withdraw them first.`);
  if (restrictions.length > 0) refuse(`A ${restrictions[0].type} is in force, and erasing would undo it.`);
}

/** Reads, renames and erases players. */
@Injectable()
export class PlayersService {
  constructor(
    private readonly store: PlayersStore,
    private readonly members: MembersStore,
    private readonly currencies: CurrenciesService,
    private readonly commands: CommandRunner,
    private readonly loader: Loader,
    private readonly wallets: WalletsService,
    private readonly balances: Balances,
  ) {}

  async get(caller: Caller, idOrMe: string): Promise<PlayerDto> {
    const id = playerMeant(caller, idOrMe);
    const player = isUuid(id) && (await this.store.find(id));
    if (!player) throw notFound('player');
    return player;
  }

  /** As `get`, but it asks the player's wallet, and so is not for use within a decision. */
  async getAfresh(caller: Caller, idOrMe: string): Promise<PlayerDto> {
    const player = await this.get(caller, idOrMe);
    if (!player.walletId || player.erasedAt) return player;
    const balance = await this.balances.ask((await this.loader.load({ playerId: player.id })).player);
    return balance === null ? { ...player, walletSilent: true } : { ...player, balance };
  }

  async list(query: PlayersQuery, signal: AbortSignal): Promise<Page<PlayerDto>> {
    const [before] = pager.after(query);
    await this.currencies.check(query);
    return pager.firstOf(query, this.store.newestFirst(query, before, signal));
  }

  withIds(ids: string[]): Promise<Map<string, Identity>> {
    return this.store.withIds(ids);
  }

  /**
   * The ids that a list of `playerName`s stands for, in its order and with its repeats. An erased player is nobody.
   * The refusal points into the list at `pointer`, and so tells the caller who exists. For a player's list, give
   * `among`: those of other chips or brands are then nobody too.
   */
  async idsOf(names: string[], pointer: string, among?: Belonging): Promise<string[]> {
    if (names.length === 0) return [];
    const members = await this.members.named(names, among);
    const detail = among ? 'names no player with your chips and brand' : 'names no player';
    const errors = names.flatMap((name, index) =>
      members.has(name) ? [] : { pointer: `${pointer}/${index}`, detail },
    );
    if (errors.length > 0) throw invalidRequest(...errors);
    return names.map((name) => (members.get(name) as Member).id);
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
        const { walletId } = player;
        const pending = walletId ? await this.wallets.countPending(walletId, playerId) : 0;
        requireErasable(player, chips, pending, await this.store.unsettledTournament(playerId));
        const at = new Date(snapshot.now).toISOString();
        const change: Change = {
          conditions: [{ kind: 'open-rounds', playerId, most: 0 }],
          writes: [
            { kind: 'erase-player', playerId },
            { kind: 'sign-out', playerIds: [playerId] },
            logEntry('player-erased', playerId, { before: { erasedAt: null }, after: { erasedAt: at } }),
          ],
        };
        if (!arePlayChips(chips)) change.conditions.push({ kind: 'no-unpaid-entry', playerId });
        if (walletId) change.conditions.push({ kind: 'nothing-pending', playerId, walletId });
        else if (!arePlayChips(chips)) change.conditions.push({ kind: 'funds', accountId, most: 0 });
        return { change, finish: () => ({ ...player, name: '', externalId: null, erasedAt: at }) };
      },
      replay: () => this.get(request.caller, playerId),
    });
  }
}
