import type { Tournament, TournamentStatus } from 'blackjack-service/client';
import { serviceTime } from '../shell/service.js';

/** The service calls a tournament `running` until its last prize is paid. */
export type Stage = TournamentStatus | 'paying';

export function stageOf({ status, endsAt }: Tournament): Stage {
  return status === 'running' && serviceTime() >= Date.parse(endsAt) ? 'paying' : status;
}

export const isOpen = (tournament: Tournament): boolean =>
  ['scheduled', 'running'].includes(stageOf(tournament));

export const isFull = ({ entrants, maxEntrants }: Tournament): boolean =>
  maxEntrants !== null && entrants >= maxEntrants;
