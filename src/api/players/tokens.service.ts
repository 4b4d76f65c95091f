import { Injectable } from '@nestjs/common';
import { type Caller, namedKeyOf } from '../../core/identity/caller.js';
import { notFound } from '../../core/problems/problem.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { playerMeant } from '../access/own-player.js';
import type { Page } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { isoOrNull } from '../http/time.js';
import { newToken } from './new-token.js';
import { playerOf, unerasedPlayerOf } from './player-of.js';
import { PlayersService } from './players.service.js';
import type { CreateTokenDto, ListedTokenDto, TokenDto } from './tokens.dto.js';
import { TokensStore, type WorkingToken } from './tokens.store.js';

function present({ id, hash, createdAt, expiresAt }: WorkingToken, caller: Caller): ListedTokenDto {
  const current = hash === caller.credentialHash;
  return { id, createdAt: createdAt.toISOString(), expiresAt: isoOrNull(expiresAt), current };
}

@Injectable()
export class TokensService {
  constructor(
    private readonly store: TokensStore,
    private readonly commands: CommandRunner,
    private readonly players: PlayersService,
  ) {}

  create(request: CommandRequest, playerId: string, dto: CreateTokenDto): Promise<Outcome<TokenDto>> {
    return this.commands.run({
      request,
      dto,
      playerId,
      showsSecret: true,
      decide(snapshot) {
        unerasedPlayerOf(snapshot);
        const { write, shown } = newToken(
          playerId,
          namedKeyOf(request.caller),
          snapshot.now,
          dto.expiresInSeconds,
        );
        const after = { tokenId: shown.id, expiresAt: shown.expiresAt };
        const change = dto.keepOthers
          ? writing(write, logEntry('token-created', playerId, { after }))
          : writing(
              { kind: 'sign-out', playerIds: [playerId] },
              write,
              logEntry('token-replaced', playerId, { after }),
            );
        return replying(change, shown);
      },
    });
  }

  /** There are too few for a second page. */
  async list(caller: Caller, idOrMe: string): Promise<Page<ListedTokenDto>> {
    const { id } = await this.players.get(caller, idOrMe);
    const tokens = await this.store.workingOf(id);
    return { data: tokens.map((token) => present(token, caller)), nextCursor: null };
  }

  end(
    request: CommandRequest,
    idOrMe: string,
    tokenId: string,
    dto?: ReasonDto,
  ): Promise<Outcome<ListedTokenDto>> {
    const { caller } = request;
    const playerId = playerMeant(caller, idOrMe);
    const isMeant = ({ id, hash }: WorkingToken): boolean =>
      tokenId === 'current' ? hash === caller.credentialHash : id === tokenId;
    return this.commands.run({
      request,
      dto,
      playerId,
      decide: async (snapshot) => {
        const token = (await this.store.workingOf(playerOf(snapshot).id)).find(isMeant);
        if (!token) throw notFound('token');
        const [shown, at] = [present(token, caller), new Date(snapshot.now).toISOString()];
        const values = {
          before: { tokenId: token.id, expiresAt: shown.expiresAt },
          after: { tokenId: token.id, expiresAt: at },
        };
        const operatorLog = logEntry('token-ended', playerId, values);
        const change = writing({ kind: 'end-token', hash: token.hash }, operatorLog);
        return replying(change, { ...shown, expiresAt: at });
      },
    });
  }
}
