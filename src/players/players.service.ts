import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import type { Change } from '../commands/change.js';
import { Database } from '../database/database.js';
import type { Player } from '../database/generated/client.js';
import { isUuid, newId } from '../database/ids.js';
import { type Call, type Caller, hashCredential, playerMeant } from '../http/caller.js';
import { CommandRunner } from '../commands/command-runner.js';
import { type Page, Pager } from '../http/paging.js';
import { notFound, Problem } from '../problems/problem.js';
import { RateLimits } from '../access/rate-limits.js';
import { logEntry } from '../operations/operator-log.js';
import type { CreatePlayerDto, NewPlayerDto, PlayerDto, PlayersQuery, TokenDto } from './players.dto.js';

const SANDBOX_GRANT = 100_000;
const pager = Pager.byId<Player>('players');

function newToken(): string {
  return `bj_${randomBytes(32).toString('base64url')}`;
}

function present({ id, name, externalId, sandbox, balance, createdAt }: Player): PlayerDto {
  return { id, name, externalId, sandbox, balance: Number(balance), createdAt: createdAt.toISOString() };
}

@Injectable()
export class PlayersService {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
  ) {}

  create(call: Call<Caller | null>, dto: CreatePlayerDto): Promise<NewPlayerDto> {
    const byOperator = call.caller?.role === 'operator';
    if (!byOperator) this.admitSignUp(call, dto);
    const { name, externalId, sandbox = !byOperator } = dto;
    const [id, token] = [newId(), newToken()];
    const balance = sandbox ? SANDBOX_GRANT : 0;

    return this.commands.run({
      load: {},
      find: () => null,
      decide: async (_, now) => {
        await this.refuseDuplicate(externalId);
        const at = new Date(now).toISOString();
        const change: Change = {
          at,
          newPlayer: { id, name, externalId, sandbox, tokenHash: hashCredential(token) },
        };
        if (sandbox) change.entries = [{ playerId: id, type: 'grant', amount: SANDBOX_GRANT }];
        if (byOperator)
          change.operatorLog = logEntry('player-created', id, at, { name, externalId, sandbox });
        return {
          change,
          draft: { id, name, externalId: externalId ?? null, sandbox, balance, createdAt: at },
        };
      },
      finish: (player: PlayerDto) => ({ ...player, token }),
    });
  }

  async get(caller: Caller, idOrMe: string): Promise<PlayerDto> {
    const id = playerMeant(caller, idOrMe);
    const player =
      isUuid(id) && (await this.database.run((prisma) => prisma.player.findUnique({ where: { id } })));
    if (!player) throw notFound('player');
    return present(player);
  }

  async list(query: PlayersQuery): Promise<Page<PlayerDto>> {
    const [before] = pager.after(query);
    const where = { externalId: query.externalId, id: { lt: before } };
    const rows = await this.database.run((prisma) =>
      prisma.player.findMany({ where, orderBy: { id: 'desc' }, take: query.limit + 1 }),
    );
    return pager.page(query, rows, present);
  }

  async replaceToken(caller: Caller, idOrMe: string): Promise<TokenDto> {
    const { id } = await this.get(caller, idOrMe);
    const token = newToken();
    const at = (await this.database.now()).toISOString();
    await this.database.run((prisma) =>
      prisma.$transaction([
        prisma.player.update({ where: { id }, data: { tokenHash: hashCredential(token) } }),
        prisma.operatorLogEntry.create({ data: logEntry('token-replaced', id, at) }),
      ]),
    );
    return { token };
  }

  private admitSignUp(
    { caller, request }: Call<Caller | null>,
    { externalId, sandbox }: CreatePlayerDto,
  ): void {
    if (!this.settings.openSignup) {
      throw new Problem(
        caller ? 'forbidden' : 'unauthorized',
        "Sign-up is closed here. Only the operator's key creates players.",
      );
    }
    if (externalId !== undefined || sandbox !== undefined) {
      throw new Problem('forbidden', 'Only the operator may set externalId or sandbox. Send just a name.');
    }
    this.limits.countSignUp(request);
  }

  private async refuseDuplicate(externalId: string | undefined): Promise<void> {
    if (
      externalId &&
      (await this.database.run((prisma) => prisma.player.findUnique({ where: { externalId } })))
    ) {
      throw new Problem(
        'already-exists',
        'A player has that externalId. GET /v1/players?externalId=… finds it.',
      );
    }
  }
}
