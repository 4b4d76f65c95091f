import { Global, Module } from '@nestjs/common';
import { Acting } from './acting.js';
import { CredentialsStore } from './credentials.store.js';
import { ExternalNames } from './external-names.js';
import { Gate } from './gate.js';
import { MembersStore } from './members.store.js';
import { NamedKeys } from './named-keys.js';
import { Overload } from './overload.js';
import { RateLimits } from './rate-limits.js';
import { Tickets } from './tickets.js';

/** Who is calling, and whether they may. */
@Global()
@Module({
  providers: [
    Acting,
    CredentialsStore,
    ExternalNames,
    Gate,
    MembersStore,
    NamedKeys,
    Overload,
    RateLimits,
    Tickets,
  ],
  exports: [MembersStore, NamedKeys, RateLimits, Tickets],
})
export class AccessModule {}
