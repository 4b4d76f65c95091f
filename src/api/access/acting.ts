import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { actingFor, type Caller, type PlayerCaller, type StaffCaller } from '../../core/identity/caller.js';
import { NoSuchMember } from '../../core/identity/no-such-member.js';
import { requireScope } from '../../core/identity/scopes.js';
import { WrongCredential } from '../../core/identity/wrong-credential.js';
import { Problem } from '../../core/problems/problem.js';
import { Loader } from '../../store/writes/loader.js';
import { nameInActAs } from '../http/act-as-header.js';
import type { Call } from '../http/call.js';
import { type Access, takesActAs } from '../http/route.js';
import { BuiltInKeys } from './built-in-keys.js';
import { type Member, MembersStore } from './members.store.js';
import { NamedKeys } from './named-keys.js';
import { Overload } from './overload.js';
import { PooledLookUp } from './pooled-look-up.js';
import { RateLimits } from './rate-limits.js';

const MAX_KNOWN_MEMBERS = 20_000;

/**
 * Admits a staff key's request with `Act-As` as that player's own. Each member has a rate of its own, and what is
 * refused before a member is found counts against the key.
 */
@Injectable()
export class Acting {
  /** By the name in the header. */
  private readonly lastSeen = new LRUCache<string, Member>({ max: MAX_KNOWN_MEMBERS });
  /** Pooled, because a name has no rate until it is known to be somebody's. */
  private readonly members = new PooledLookUp((names) => this.store.named(names));

  constructor(
    private readonly store: MembersStore,
    private readonly loader: Loader,
    private readonly builtInKeys: BuiltInKeys,
    private readonly namedKeys: NamedKeys,
    private readonly limits: RateLimits,
    private readonly overload: Overload,
  ) {}

  async admit(call: Call<Caller | null>, keyHash: string, header: string, access: Access): Promise<Caller> {
    const key = this.builtInKeys.withHash(keyHash) ?? (await this.namedKeys.lately(keyHash));
    const { name, caller } = await this.guess(key, header, access).catch(async (error: unknown) => {
      if (!(error instanceof Problem)) throw error;
      this.limits.countRequest(keyHash);
      throw key?.named && !(await this.namedKeys.withHash(keyHash)) ? new WrongCredential() : error;
    });
    this.limits.countRequest(caller.id);
    await this.overload.admit(caller.id, call.reply, caller.chips);
    // The runner checks the key and the player of every command. A player in the path is judged before it runs.
    if (!access.command || access.id?.namesPlayer) return this.confirmed(caller, name);
    call.confirmCaller = () => this.confirmed(caller, name);
    return caller;
  }

  private async guess(
    key: StaffCaller | null,
    header: string,
    access: Access,
  ): Promise<{ name: string; caller: PlayerCaller }> {
    if (!key) throw new WrongCredential();
    requireScope(key, 'play');
    if (!takesActAs(access))
      throw new Problem('forbidden', 'This route is for staff, or gives a token. Call it without Act-As.');
    const name = nameInActAs(header);
    return { name, caller: actingFor(this.lastSeen.get(name) ?? (await this.lookUp(name)), key) };
  }

  /** After an erasure, an external id may have passed to a new player. */
  private async confirmed(caller: PlayerCaller, name: string): Promise<PlayerCaller> {
    const staffKeyHash = caller.actingKey?.named ? caller.credentialHash : undefined;
    const { player, keyEnded } = await this.loader.load({ playerId: caller.id, staffKeyHash });
    if (keyEnded) {
      this.namedKeys.forget(caller.credentialHash);
      throw new WrongCredential();
    }
    if (player && !player.erased) return caller;
    this.lastSeen.delete(name);
    const { id, chips, brand } = await this.lookUp(name);
    return { ...caller, id, chips, brand };
  }

  private async lookUp(name: string): Promise<Member> {
    const member = (await this.members.including(name)).get(name);
    if (!member) throw new NoSuchMember();
    this.lastSeen.set(name, member);
    return member;
  }
}
