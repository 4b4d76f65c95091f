import { Injectable } from '@nestjs/common';
import { WrongCredential } from '../../core/identity/wrong-credential.js';
import { Problem, SlowDown } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { networkOf } from './addresses.js';
import { hashCredential } from './credentials.js';
import { CredentialsStore } from './credentials.store.js';
import { PooledLookUp } from './pooled-look-up.js';
import { TokenBuckets } from './token-buckets.js';

const STRICT_PER_SECOND = 1;
const STRICT_BURST = 20;
const SESSIONS_BURST = 100;
const SECONDS_PER_SESSION = 6;

/**
 * Counted in each replica's memory. Thousands of players may share an address, so only a request with no real
 * credential is counted by its address.
 */
@Injectable()
export class RateLimits {
  private readonly perSecond: number;
  private readonly requests: TokenBuckets;
  private readonly signUps = new TokenBuckets(STRICT_PER_SECOND, STRICT_BURST);
  private readonly wrongCredentials = new TokenBuckets(STRICT_PER_SECOND, STRICT_BURST);
  private readonly newSessions = new TokenBuckets(1 / SECONDS_PER_SESSION, SESSIONS_BURST);
  private readonly stored = new PooledLookUp((hashes) => this.store.storedAmong(hashes));

  constructor(
    { rateLimitPerSecond }: Settings,
    private readonly store: CredentialsStore,
  ) {
    this.perSecond = rateLimitPerSecond;
    this.requests = new TokenBuckets(rateLimitPerSecond, rateLimitPerSecond);
  }

  countAnonymous(address: string): void {
    this.countRequest(networkOf(address));
  }

  countRequest(name: string): void {
    if (this.perSecond > 0 && !this.requests.take(name))
      throw new Problem('rate-limited', `Send at most ${this.perSecond} requests a second.`);
  }

  /** Whether the database must be asked, by `isStored`, before a credential gets a rate of its own. */
  isStranger(credentialHash: string): boolean {
    return this.perSecond > 0 && !this.requests.knows(credentialHash);
  }

  /** Made-up credentials end here, so that they never reach the queues of play. */
  async isStored(credentialHash: string): Promise<boolean> {
    return (await this.stored.including(credentialHash)).has(credentialHash);
  }

  /** Counts a wrong credential, and gives its refusal. */
  refusalOfWrong(address: string, detail?: string): Problem {
    if (this.perSecond === 0 || this.wrongCredentials.take(networkOf(address)))
      return new WrongCredential(detail);
    return new Problem(
      'rate-limited',
      'That credential is wrong, and too many wrong ones came from this address. Check yours.',
    );
  }

  async countLaunchCode(address: string, code: string): Promise<void> {
    const hash = hashCredential(code.trim());
    if (this.isStranger(hash) && !(await this.isStored(hash)))
      throw this.refusalOfWrong(address, 'That launch code is wrong or was used. Launch again.');
    this.countRequest(hash);
  }

  countSignUp(address: string): void {
    if (this.perSecond > 0 && !this.signUps.take(networkOf(address))) {
      throw new Problem(
        'rate-limited',
        'Too many sign-ups came from this address. Wait, or use the token that you have.',
      );
    }
  }

  countNewSession(playerId: string): void {
    if (this.perSecond > 0 && !this.newSessions.take(playerId)) {
      throw new SlowDown(
        `After ${SESSIONS_BURST} sessions, a player may open one every ${SECONDS_PER_SESSION} seconds. Play on in one that is open.`,
        SECONDS_PER_SESSION,
      );
    }
  }
}
