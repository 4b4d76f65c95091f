import { Injectable } from '@nestjs/common';
import type { Caller } from '../../core/identity/caller.js';
import { effectiveLimits, limitsAt, withOwnLimits, withStaffLimits } from '../../core/play/binding-limits.js';
import { endOf, longestExclusion, withRestriction } from '../../core/play/restrictions.js';
import { limitsLeft } from '../../core/play/spending.js';
import {
  LIMIT_NAMES,
  type LimitChanges,
  type LimitsAsSet,
  type PlayerLimits,
  type Restriction,
  storedPartOf,
  type StoredStanding,
} from '../../core/play/standing.js';
import { notFound, Problem } from '../../core/problems/problem.js';
import { newId } from '../../store/database/ids.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { Loader, type Snapshot } from '../../store/writes/loader.js';
import { logEntry, type LogWrite } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { playerMeant } from '../access/own-player.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { isoOrNull, requireFuture } from '../http/time.js';
import { playerOf, unerasedPlayerOf } from '../players/player-of.js';
import { OwnChanges } from './own-changes.js';
import type { CreateRestrictionDto, LimitsDto, LimitsLeftDto, SetLimitsDto } from './protection.dto.js';

const standingIn = (snapshot: Snapshot): StoredStanding => storedPartOf(playerOf(snapshot).standing);

const inOrder = <Limits extends LimitChanges>(limits: Limits): Limits =>
  Object.fromEntries(LIMIT_NAMES.map((name) => [name, limits[name]])) as Limits;

function present(limits: LimitsAsSet, now: number): LimitsDto {
  const { staff, own, pending } = limitsAt(limits, now);
  return { staff: inOrder(staff), own, pending, effective: effectiveLimits(limits, now) };
}

function requireAllNamed(set: PlayerLimits, asked: LimitChanges): void {
  const leftOut = LIMIT_NAMES.filter((name) => set[name] !== undefined && asked[name] === undefined);
  if (leftOut.length === 0) return;
  throw new Problem(
    'limit-left-out',
    `These limits are set, and were left out: ${leftOut.join(', ')}. Send each with its value, or null to remove it. PATCH changes only the limits that it names.`,
    { limit: leftOut[0] },
  );
}

function changeOf(snapshot: Snapshot, changed: Partial<StoredStanding>, log: LogWrite): Change {
  const standing = { ...standingIn(snapshot), ...changed };
  return writing({ kind: 'set-standing', playerId: unerasedPlayerOf(snapshot).id, standing }, log);
}

/** Sets restrictions and limits. Play is held to them in src/core/play. */
@Injectable()
export class ProtectionService {
  constructor(
    private readonly commands: CommandRunner,
    private readonly loader: Loader,
    private readonly ownChanges: OwnChanges,
  ) {}

  restrict(
    request: CommandRequest,
    idOrMe: string,
    dto: CreateRestrictionDto,
  ): Promise<Outcome<Restriction>> {
    const playerId = playerMeant(request.caller, idOrMe);
    const terms = { type: dto.type, until: isoOrNull(dto.until) };
    if (request.caller.role === 'player' && dto.type !== 'self-exclusion')
      throw new Problem('forbidden', 'Only staff suspend a player. Send the type self-exclusion.');
    const pace = this.ownChanges.pace(request.caller);
    return this.commands.run({
      request,
      dto,
      playerId,
      decide(snapshot) {
        const { now } = snapshot;
        requireFuture('/until', dto.until, now);
        const added = { id: newId(), ...terms, createdAt: new Date(now).toISOString(), liftedAt: null };
        const held = standingIn(snapshot).restrictions;
        const longest = longestExclusion(held, now);
        if (added.type === 'self-exclusion' && longest && endOf(longest) >= endOf(added))
          return replying(null, longest);
        pace.exclusion(longest, added, now);
        const entry = logEntry('restriction-added', playerId, { details: terms, after: added });
        return replying(
          changeOf(snapshot, { restrictions: withRestriction(held, added, now) }, entry),
          added,
        );
      },
    });
  }

  lift(
    request: CommandRequest,
    playerId: string,
    id: string,
    dto?: ReasonDto,
  ): Promise<Outcome<Restriction>> {
    return this.commands.run({
      request,
      dto,
      playerId,
      decide(snapshot) {
        const all = standingIn(snapshot).restrictions;
        const before = all.find((restriction) => restriction.id === id);
        if (!before) throw notFound('restriction');
        if (before.type === 'self-exclusion')
          throw new Problem('forbidden', 'Nobody can lift or shorten a self-exclusion.');
        if (before.liftedAt) return replying(null, before);
        const after = { ...before, liftedAt: new Date(snapshot.now).toISOString() };
        const restrictions = all.with(all.indexOf(before), after);
        const entry = logEntry('restriction-lifted', playerId, { before, after });
        return replying<Restriction>(changeOf(snapshot, { restrictions }, entry), after);
      },
    });
  }

  async limits(caller: Caller, idOrMe: string): Promise<LimitsDto> {
    const snapshot = await this.loader.load({ playerId: playerMeant(caller, idOrMe) });
    return present(standingIn(snapshot), snapshot.now);
  }

  async left(caller: Caller, idOrMe: string): Promise<LimitsLeftDto> {
    const snapshot = await this.loader.load({ playerId: playerMeant(caller, idOrMe) });
    return limitsLeft(playerOf(snapshot).standing, snapshot.now);
  }

  /** `names` says whether the request must name all the limits that are set on its side. */
  setLimits(
    request: CommandRequest,
    idOrMe: string,
    dto: SetLimitsDto,
    names: 'all' | 'some',
  ): Promise<Outcome<LimitsDto>> {
    const playerId = playerMeant(request.caller, idOrMe);
    const asked = inOrder(dto as LimitChanges);
    const isOwn = request.caller.role === 'player';
    const pace = this.ownChanges.pace(request.caller);
    return this.commands.run({
      request,
      // In a fixed order, which the request's fingerprint needs.
      dto: { ...asked, reason: dto.reason },
      playerId,
      decide(snapshot) {
        const { now } = snapshot;
        const old = limitsAt(storedPartOf(unerasedPlayerOf(snapshot).standing), now);
        if (names === 'all') requireAllNamed(isOwn ? old.own : old.staff, asked);
        const limits = isOwn ? withOwnLimits(old, asked, now) : withStaffLimits(old, asked);
        const [before, after] = [present(old, now), present(limits, now)];
        if (JSON.stringify(before) === JSON.stringify(after)) return replying(null, after);
        pace.limits(before, after);
        const entry = logEntry('limits-changed', playerId, { details: asked, before, after });
        const change = changeOf(snapshot, limits, entry);
        if (asked.realityCheckMinutes)
          change.writes.push({ kind: 'count-sittings', accountId: playerOf(snapshot).account.id });
        return replying(change, after);
      },
    });
  }
}
