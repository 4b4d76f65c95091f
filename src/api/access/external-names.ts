import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { NIL } from 'uuid';
import type { Caller } from '../../core/identity/caller.js';
import { externalIdIn } from '../../core/identity/player-name.js';
import { notFound } from '../../core/problems/problem.js';
import { externalIdText, tidyName } from '../http/player-name.js';
import type { Access } from '../http/route.js';
import { MembersStore } from './members.store.js';

function externalNameIn(value: unknown): string | undefined {
  const name = typeof value === 'string' ? tidyName(value) : '';
  return externalIdText.accepts(externalIdIn(name)) ? name : undefined;
}

/**
 * Puts a player's id in place of `external:…`, in a path and in the filter `playerId`, before any route sees it.
 * So a retry is known under either name, and no external id reaches a log or a stored row.
 */
@Injectable()
export class ExternalNames {
  constructor(private readonly store: MembersStore) {}

  async replaceIn(request: FastifyRequest, caller: Caller, access: Access): Promise<void> {
    const { params, query } = request as { params: { id?: string }; query: { playerId?: unknown } };
    const inPath = access.id?.namesPlayer && externalNameIn(params.id);
    if (inPath) {
      params.id = await this.idOf(inPath, caller);
      if (!params.id) throw notFound('player');
    }
    const inQuery = externalNameIn(query.playerId);
    // A filter then finds what it finds for any id that is nobody's.
    if (inQuery) query.playerId = (await this.idOf(inQuery, caller)) ?? NIL;
  }

  /** For a player only its own name is looked up, so that not even the time taken tells who else exists. */
  private async idOf(name: string, caller: Caller): Promise<string | undefined> {
    return (await this.store.named([caller.role === 'player' ? caller.id : name])).get(name)?.id;
  }
}
