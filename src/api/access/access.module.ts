import { Global, Module } from '@nestjs/common';
import { CredentialsStore } from './credentials.store.js';
import { Gate } from './gate.js';
import { NamedKeys } from './named-keys.js';
import { Overload } from './overload.js';
import { RateLimits } from './rate-limits.js';
import { Tickets } from './tickets.js';

/** Who is calling, and whether they may. */
@Global()
@Module({
  providers: [CredentialsStore, Gate, NamedKeys, Overload, RateLimits, Tickets],
  exports: [NamedKeys, RateLimits, Tickets],
})
export class AccessModule {}
