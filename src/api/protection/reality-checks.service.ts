import { Injectable } from '@nestjs/common';
import type { PlayerCaller } from '../../core/identity/caller.js';
import { figuresOf, isRealityCheckDue } from '../../core/play/reality-check.js';
import { storedPartOf } from '../../core/play/standing.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { playerOf } from '../players/player-of.js';
import type { RealityCheckDto } from './protection.dto.js';

@Injectable()
export class RealityChecksService {
  constructor(private readonly commands: CommandRunner) {}

  /** With no check due it changes nothing: a second tab may send it too, and an early one must not put a check off. */
  acknowledge(request: CommandRequest<PlayerCaller>): Promise<Outcome<RealityCheckDto>> {
    return this.commands.run<RealityCheckDto>({
      request,
      decide(snapshot) {
        const { now } = snapshot;
        const { id: playerId, standing } = playerOf(snapshot);
        const figures = figuresOf(standing, now);
        if (!standing || !isRealityCheckDue(standing, now))
          return replying(null, { wasDue: false, ...figures });
        const change = writing(
          { kind: 'set-standing', playerId, standing: { ...storedPartOf(standing), realityCheckedAt: now } },
          logEntry('reality-check-acknowledged', playerId, { details: figures }),
        );
        return replying(change, { wasDue: true, ...figures });
      },
    });
  }
}
