import { sumOver } from '../../core/analysis/sum-over.js';
import { chipsNamed, chipsOf, fieldsOf } from '../../core/books/chips.js';
import { DAY_MS } from '../../core/books/durations.js';
import { hundredthsOf } from '../../core/books/prizes.js';
import type { TournamentTerms } from '../../core/books/tournament.js';
import { leastStake } from '../../core/engine/movements.js';
import type { Table } from '../../core/play/circumstances.js';
import { type FieldError, invalidRequest } from '../../core/problems/problem.js';
import { type CreateTournamentDto, MAX_DAYS_AHEAD } from './tournaments.dto.js';

function contradictions(terms: TournamentTerms, table: Table, now: number): FieldError[] {
  const errors: FieldError[] = [];
  const require = (holds: boolean, pointer: string, detail: string): void => {
    if (!holds) errors.push({ pointer, detail });
  };
  const [startsAt, endsAt] = [Date.parse(terms.startsAt), Date.parse(terms.endsAt)];
  require(endsAt >
    Math.max(startsAt, now), '/endsAt', `must be ${endsAt > now ? 'after startsAt' : 'in the future'}`);
  // After the first bet nobody can cancel, so a mistyped year would hold the fees for good.
  const isNear = terms.sandbox || endsAt <= now + MAX_DAYS_AHEAD * DAY_MS;
  require(isNear, '/endsAt', `must be at most ${MAX_DAYS_AHEAD} days ahead`);
  const total = sumOver(terms.prizePercents, hundredthsOf) / 100;
  require(total === 100, '/prizePercents', `must add up to 100, not ${total}`);
  const least = leastStake(table);
  require(terms.startingChips >= least, '/startingChips', `must cover the table's smallest stake, ${least}`);
  require(table.brand === null ||
    table.brand === terms.brand, '/brand', `must be the table's, ${table.brand}`);
  return errors;
}

/** Fills in the defaults, and refuses terms that cannot work. `invited` holds ids. */
export function defineTerms(
  dto: CreateTournamentDto,
  invited: string[] | undefined,
  table: Table,
  now: number,
): TournamentTerms {
  const chips = dto.currency
    ? chipsNamed(dto.currency)
    : chipsOf({ sandbox: dto.sandbox, currency: table.currency });
  const terms: TournamentTerms = {
    name: dto.name,
    tableId: table.id,
    startsAt: (dto.startsAt ?? new Date(now)).toISOString(),
    endsAt: dto.endsAt.toISOString(),
    rounds: dto.rounds,
    startingChips: dto.startingChips,
    entryFee: dto.entryFee ?? 0,
    addedPrize: dto.addedPrize ?? 0,
    prizePercents: dto.prizePercents,
    ...fieldsOf(chips),
    brand: dto.brand ?? table.brand,
    maxEntrants: dto.maxEntrants ?? null,
    invited: invited ? [...new Set(invited)] : null,
  };
  const errors = contradictions(terms, table, now);
  if (errors.length > 0) throw invalidRequest(...errors);
  return terms;
}
