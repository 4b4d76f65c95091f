import { Injectable } from '@nestjs/common';
import { DAY_SECONDS } from '../../core/books/durations.js';
import { makerOf, namedKeyOf } from '../../core/identity/caller.js';
import { requireOpenTable } from '../../core/play/session.js';
import { Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import type { Launch } from '../../store/database/generated/client.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { hashCredential, newCredential } from '../access/credentials.js';
import { requireServing, statusFor } from '../tables/table.js';
import { TablesService } from '../tables/tables.service.js';
import { endOfLife, newToken } from './new-token.js';
import { unerasedPlayerOf } from './player-of.js';
import { type CreateLaunchDto, type LaunchDto, type LaunchedTokenDto } from './tokens.dto.js';
import { TokensStore } from './tokens.store.js';

const CODE_LIFE_MS = 60_000;

const badCode = (): Problem =>
  new Problem('unauthorized', 'That launch code is wrong, was used or has expired. Launch again.');

/** A launch code stands for a token on its way through a URL, where a token would stay in the browser's history. */
@Injectable()
export class LaunchesService {
  constructor(
    private readonly store: TokensStore,
    private readonly commands: CommandRunner,
    private readonly tables: TablesService,
    private readonly settings: Settings,
  ) {}

  /** `origin` is the one that the request was sent to. */
  create(
    request: CommandRequest,
    playerId: string,
    dto: CreateLaunchDto,
    origin: string,
  ): Promise<Outcome<LaunchDto>> {
    const { tableId, language, returnUrl, expiresInSeconds: tokenSeconds = DAY_SECONDS } = dto;
    const { secret: code, hash } = newCredential('launchCode');
    // The language is in the link too, for the page that says when a code no longer works.
    const query = new URLSearchParams({ code, ...(language && { language }) });
    const url = `${this.settings.publicUrl ?? origin}/#/launch?${query.toString()}`;
    return this.commands.run({
      request,
      dto,
      playerId,
      showsSecret: true,
      decide: async (snapshot) => {
        const player = unerasedPlayerOf(snapshot);
        const table = tableId && (await this.tables.get(tableId));
        if (table) {
          requireServing(table, player);
          requireOpenTable({ table, tableStatus: statusFor(player.account.chips, table) });
        }
        const expiresAt = new Date(
          endOfLife(namedKeyOf(request.caller), snapshot.now + CODE_LIFE_MS),
        ).toISOString();
        const madeBy = makerOf(request.caller);
        const change = writing(
          {
            kind: 'create-launch',
            hash,
            playerId,
            tableId,
            language,
            returnUrl,
            tokenSeconds,
            expiresAt,
            madeBy,
          },
          logEntry('launch-created', playerId, { details: { tableId, expiresInSeconds: tokenSeconds } }),
        );
        return replying(change, { url, code, expiresAt });
      },
    });
  }

  async redeem(code: string): Promise<LaunchedTokenDto> {
    const hash = hashCredential(code.trim());
    const { playerId } = await this.find(hash);
    return this.commands.reply({
      playerId,
      decide: async ({ now }) => {
        const { tableId, language, returnUrl, tokenSeconds, expiresAt, madeBy } = await this.find(hash);
        if (expiresAt.getTime() <= now) throw badCode();
        const giver = madeBy === null ? null : await this.store.giver(madeBy);
        const { write, shown } = newToken(playerId, giver, now, tokenSeconds);
        const entry = logEntry('launch-redeemed', playerId, {
          details: { madeBy },
          after: { tokenId: shown.id, expiresAt: shown.expiresAt },
        });
        return {
          change: writing({ kind: 'use-launch', hash }, write, { ...entry, actorId: playerId }),
          finish: () => ({ ...shown, playerId, tableId, language, returnUrl }),
        };
      },
    });
  }

  private async find(hash: string): Promise<Launch> {
    const launch = await this.store.findLaunch(hash);
    if (!launch) throw badCode();
    return launch;
  }
}
