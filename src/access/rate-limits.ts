import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Problem } from '../problems/problem.js';
import { networkOf } from './addresses.js';
import { TokenBuckets } from './token-buckets.js';

const STRICT_PER_SECOND = 1;
const STRICT_BURST = 20;

/** Counted in each replica's memory. */
@Injectable()
export class RateLimits {
  private readonly perSecond: number;
  private readonly requests: TokenBuckets;
  private readonly signUps = new TokenBuckets(STRICT_PER_SECOND, STRICT_BURST);
  private readonly wrongCredentials = new TokenBuckets(STRICT_PER_SECOND, STRICT_BURST);

  constructor({ rateLimitPerSecond }: Settings) {
    this.perSecond = rateLimitPerSecond;
    this.requests = new TokenBuckets(rateLimitPerSecond, rateLimitPerSecond);
  }

  countAnonymous(request: FastifyRequest): void {
    if (this.perSecond > 0) this.countRequest(networkOf(request.ip));
  }

  /**
   * Runs before a credential is checked, so that a flood costs no query and a guesser learns nothing.
   * A credential that has worked before is not held up by others' guesses from the same address.
   */
  beforeChecking(request: FastifyRequest, credentialHash: string): void {
    if (this.perSecond === 0) return;
    if (this.requests.knows(credentialHash)) return this.countRequest(credentialHash);
    if (this.wrongCredentials.isEmpty(networkOf(request.ip))) {
      throw new Problem(
        'rate-limited',
        'Too many wrong credentials came from this address. Wait, and check yours.',
      );
    }
  }

  afterChecking(request: FastifyRequest, credentialHash: string, valid: boolean): void {
    if (this.perSecond === 0) return;
    if (!valid) this.wrongCredentials.take(networkOf(request.ip));
    else if (!this.requests.knows(credentialHash)) this.requests.take(credentialHash);
  }

  countSignUp(address: string): void {
    if (this.perSecond > 0 && !this.signUps.take(networkOf(address))) {
      throw new Problem(
        'rate-limited',
        'Too many sign-ups came from this address. Wait, or use the token that you have.',
      );
    }
  }

  private countRequest(name: string): void {
    if (!this.requests.take(name))
      throw new Problem('rate-limited', `Send at most ${this.perSecond} requests a second.`);
  }
}
