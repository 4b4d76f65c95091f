import { hash } from 'node:crypto';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Account, Snapshot } from '../commands/loader.js';
import { notFound } from '../problems/problem.js';

export type StaffRole = 'auditor' | 'operator';
export type Role = 'anyone' | 'player' | StaffRole;

export interface PlayerCaller extends Account {
  role: 'player';
  credentialHash: string;
}

export interface StaffCaller {
  role: StaffRole;
  id: StaffRole;
  credentialHash: string;
}

export type Caller = PlayerCaller | StaffCaller;

/** A request that has passed the gate. */
export interface Call<Who extends Caller | null = Caller> {
  caller: Who;
  request: FastifyRequest;
  reply: FastifyReply;
  /** What was read along with a player's token, which saves a command its first load. */
  snapshot?: Snapshot;
}

declare module 'fastify' {
  interface FastifyRequest {
    call: Call<Caller | null> | null;
    /** For the request's log line. */
    unavailableBecause?: string;
  }
}

export const CurrentCall = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<FastifyRequest>().call,
);

export function hashCredential(credential: string): string {
  return hash('sha256', credential);
}

/** The player that a path or filter means: `me` is the caller, and a player can mean nobody else. */
export function playerMeant(caller: Caller, id: string): string {
  if (caller.role === 'player' && (id === 'me' || id === caller.id)) return caller.id;
  if (caller.role === 'player' || id === 'me') throw notFound('player');
  return id;
}

/** The player that a list is limited to. A player's lists are its own; staff see everyone's unless they ask. */
export function playerFilter(caller: Caller, id: string | undefined): string | undefined {
  return id === undefined && caller.role !== 'player' ? undefined : playerMeant(caller, id ?? 'me');
}
