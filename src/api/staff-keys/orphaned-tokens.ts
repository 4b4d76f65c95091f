import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { StaffKeysStore } from './staff-keys.store.js';

const LOOK_MS = 5000;

/** Ends the tokens that were too many for their key's revocation. Each replica looks, in case the first crashed. */
@Injectable()
export class OrphanedTokens implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;

  constructor(
    private readonly store: StaffKeysStore,
    private readonly commands: CommandRunner,
    log: Log,
  ) {
    this.repeater = new Repeater("ending revoked keys' tokens", LOOK_MS, log, () => this.endSome());
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.repeater.stop();
  }

  async endAll(): Promise<void> {
    while (await this.endSome());
  }

  private async endSome(): Promise<boolean> {
    if (!(await this.store.hasOrphanedTokens())) return false;
    await this.commands.write({ kind: 'end-orphaned-tokens' });
    return true;
  }
}
