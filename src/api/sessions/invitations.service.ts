import { Injectable } from '@nestjs/common';
import { actingKeyOf, type PlayerCaller } from '../../core/identity/caller.js';
import { externalIdIn } from '../../core/identity/player-name.js';
import { bookmarkOf } from '../../core/play/bookmark.js';
import type { Player } from '../../core/play/circumstances.js';
import { guestsOf, invite, requireHost } from '../../core/play/invitations.js';
import type { Company } from '../../core/play/session.js';
import { fundsOf, heldBy } from '../../core/play/spending.js';
import { type SessionView, viewOf } from '../../core/play/view.js';
import { visibleTo } from '../../core/play/visibility.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { PlayersService } from '../players/players.service.js';
import { TablesService } from '../tables/tables.service.js';
import { invitingOf } from './session-change.js';
import type { InviteDto, OpenSessionDto } from './sessions.dto.js';
import { StoredReplies } from './stored-replies.js';

export function refuseCompanyIfPrivate(dto: OpenSessionDto): void {
  const given = (['invited', 'seatsPerPlayer'] as const).filter((field) => dto[field] !== undefined);
  if (dto.shared || given.length === 0) return;
  const detail = 'is only for a shared session, so send `shared: true` with it';
  throw invalidRequest(...given.map((field) => ({ pointer: `/${field}`, detail })));
}

/** With a token, a player could otherwise find out who else is a customer. A bot knows its members anyway. */
export function refuseExternalIds(caller: PlayerCaller, invited: string[] = []): void {
  const place = actingKeyOf(caller) ? -1 : invited.findIndex((name) => externalIdIn(name) !== undefined);
  if (place >= 0)
    throw invalidRequest({
      pointer: `/invited/${place}`,
      detail: "must be a player's id, since only a request with Act-As may give an external id",
    });
}

/** Who may come to a shared session. */
@Injectable()
export class InvitationsService {
  constructor(
    private readonly commands: CommandRunner,
    private readonly players: PlayersService,
    private readonly replies: StoredReplies,
    private readonly tables: TablesService,
    private readonly settings: Settings,
  ) {}

  async companyOf(owner: Player, { invited, seatsPerPlayer }: OpenSessionDto): Promise<Company> {
    return { invited: invited && guestsOf(owner.id, await this.idsOf(invited, owner)), seatsPerPlayer };
  }

  invite(
    request: CommandRequest<PlayerCaller>,
    sessionId: string,
    dto: InviteDto,
  ): Promise<Outcome<SessionView>> {
    const { caller } = request;
    refuseExternalIds(caller, dto.invited);
    return this.commands.run({
      request,
      dto,
      sessionId,
      admit: ({ session }) => requireHost(visibleTo(caller, session), caller.id),
      decide: async ({ session, player, now }) => {
        const owner = player as Player;
        const before = visibleTo(caller, session);
        const after = invite(before, await this.idsOf(dto.invited, owner));
        const table = await this.tables.definition(after.tableId);
        return {
          change: after === before ? null : invitingOf(after, this.settings),
          keep: () => JSON.stringify(bookmarkOf(after)),
          // With nothing written and no key to keep, there is no commit to tell of the funds.
          finish: (funds) =>
            viewOf(
              after,
              caller.id,
              funds.balance === null ? fundsOf(owner, now) : heldBy(owner, funds),
              table,
            ),
        };
      },
      replay: (kept, { session, player }) => this.replies.replay(caller, kept, player, session),
    });
  }

  /** A session has its owner's chips and brand, so the owner's are the ones that a guest needs. */
  private idsOf(names: string[], { account, brand }: Player): Promise<string[]> {
    return this.players.idsOf(names, '/invited', { chips: account.chips, brand });
  }
}
