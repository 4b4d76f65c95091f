import { Injectable } from '@nestjs/common';
import { playerMeant } from '../access/own-player.js';
import type { Caller } from '../commands/caller.js';
import type { Change } from '../commands/change.js';
import { CommandRunner, type Outcome } from '../commands/command-runner.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { Loader, type Snapshot } from '../commands/loader.js';
import { logEntry, type OperatorLogRow } from '../commands/operator-log.js';
import { newId } from '../database/ids.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { requireFuture } from '../http/time.js';
import { effectiveLimits, sidesAt, withOwnLimits } from '../play/limit-sides.js';
import { withRestriction } from '../play/restrictions.js';
import {
  LIMIT_NAMES,
  type LimitSides,
  type PlayerLimits,
  type Restriction,
  storedPartOf,
  type StoredStanding,
} from '../play/standing.js';
import { playerOf, unerasedPlayerOf } from '../players/account.js';
import { notFound, Problem } from '../problems/problem.js';
import type { CreateRestrictionDto, LimitsDto, SetLimitsDto } from './protection.dto.js';

const standingIn = (snapshot: Snapshot): StoredStanding => storedPartOf(playerOf(snapshot).standing);

const inOrder = (limits: PlayerLimits): PlayerLimits =>
  Object.fromEntries(LIMIT_NAMES.map((name) => [name, limits[name]]));

function present(sides: LimitSides, now: number): LimitsDto {
  const { staff, own, pending } = sidesAt(sides, now);
  return { staff: inOrder(staff), own, pending, effective: effectiveLimits(sides, now) };
}

function changeOf(snapshot: Snapshot, changed: Partial<StoredStanding>, operatorLog: OperatorLogRow): Change {
  return {
    at: new Date(snapshot.now).toISOString(),
    walletId: unerasedPlayerOf(snapshot).id,
    player: { standing: { ...standingIn(snapshot), ...changed } },
    operatorLog,
  };
}

/** Sets restrictions and limits. Play is held to them in src/play. */
@Injectable()
export class ProtectionService {
  constructor(
    private readonly commands: CommandRunner,
    private readonly loader: Loader,
  ) {}

  restrict(
    request: CommandRequest,
    idOrMe: string,
    dto: CreateRestrictionDto,
  ): Promise<Outcome<Restriction>> {
    const playerId = playerMeant(request.caller, idOrMe);
    const terms = { type: dto.type, until: dto.until?.toISOString() ?? null };
    if (request.caller.role === 'player' && dto.type !== 'self-exclusion')
      throw new Problem('forbidden', 'Only staff suspend a player. Send the type self-exclusion.');
    return this.commands.run({
      request,
      dto,
      playerId,
      decide(snapshot) {
        const { now } = snapshot;
        requireFuture('/until', dto.until, now);
        const added = { id: newId(), ...terms, createdAt: new Date(now).toISOString(), liftedAt: null };
        const restrictions = withRestriction(standingIn(snapshot).restrictions, added, now);
        const entry = logEntry('restriction-added', playerId, { details: terms, after: added });
        return {
          change: changeOf(snapshot, { restrictions }, entry),
          keep: () => JSON.stringify(added),
          finish: () => added,
        };
      },
      replay: ({ reply }) => Promise.resolve(JSON.parse(reply ?? '') as Restriction),
    });
  }

  lift(request: CommandRequest, playerId: string, id: string, dto?: ReasonDto): Promise<Restriction> {
    return this.commands.reply({
      request,
      dto,
      playerId,
      decide(snapshot) {
        const all = standingIn(snapshot).restrictions;
        const before = all.find((restriction) => restriction.id === id);
        if (!before) throw notFound('restriction');
        if (before.type === 'self-exclusion')
          throw new Problem('forbidden', 'Nobody can lift or shorten a self-exclusion.');
        if (before.liftedAt) return { change: null, finish: () => before };
        const after = { ...before, liftedAt: new Date(snapshot.now).toISOString() };
        const restrictions = all.with(all.indexOf(before), after);
        const entry = logEntry('restriction-lifted', playerId, { before, after });
        return { change: changeOf(snapshot, { restrictions }, entry), finish: () => after };
      },
    });
  }

  async limits(caller: Caller, idOrMe: string): Promise<LimitsDto> {
    const snapshot = await this.loader.load({ playerId: playerMeant(caller, idOrMe) });
    return present(standingIn(snapshot), snapshot.now);
  }

  setLimits(request: CommandRequest, idOrMe: string, dto: SetLimitsDto): Promise<LimitsDto> {
    const playerId = playerMeant(request.caller, idOrMe);
    const asked = inOrder(dto);
    return this.commands.reply({
      request,
      dto,
      playerId,
      decide(snapshot) {
        const { now } = snapshot;
        const old = sidesAt(standingIn(snapshot), now);
        const sides =
          request.caller.role === 'player' ? withOwnLimits(old, asked, now) : { ...old, staff: asked };
        const [before, after] = [present(old, now), present(sides, now)];
        const change = changeOf(
          snapshot,
          sides,
          logEntry('limits-changed', playerId, { details: asked, before, after }),
        );
        return {
          change: JSON.stringify(before) === JSON.stringify(after) ? null : change,
          finish: () => after,
        };
      },
    });
  }
}
