import { bestValue } from './action-values.js';
import type { HandSolver } from './hand-solver.js';
import type { PlayValues } from './hand-terms.js';
import { Holding } from './holding.js';
import type { Openings } from './openings.js';
import { CARD_VALUES } from './unseen.js';

/** A hand that play meets, and how often. */
export interface Sample {
  solver: HandSolver;
  holding: Holding;
  chance: number;
  values: PlayValues;
}

/** The weight of a case that best play avoids. It decides a cell only where nothing else does. */
export const TIE_BREAK = 1e-6;

/** A hand as it stands during play. */
export function sampleOf(solver: HandSolver, holding: Holding, chance: number): Sample {
  const values = solver.showdown.unseen.without(holding.values, () => solver.values(holding));
  return { solver, holding, chance, values };
}

/** Pairs that are split, and cards that have a bonus row, hardly count towards their total's row. */
export function twoCardSamples({ all, solver, chance: dealerChance }: Openings): Sample[] {
  return all.map(({ holding, suiting, chance, values, split }) => ({
    solver,
    holding,
    chance: dealerChance * chance * (suiting || split > bestValue(values) ? TIE_BREAK : 1),
    values,
  }));
}

/** The hands with a choice to make after one hit or double. `detour` weighs a draw that is not the best play. */
export function samplesAfter(play: 'hit' | 'double', samples: Sample[], detour: number): Sample[] {
  const reached = new Map<HandSolver, Map<Holding, number>>();
  for (const { solver, holding, chance, values } of samples) {
    const weight = values[play] === bestValue(values) ? 1 : detour;
    if (values[play] === undefined || weight === 0) continue;
    const next = play === 'hit' ? solver : solver.doubled(holding);
    const chances = reached.get(next) ?? new Map<Holding, number>();
    reached.set(next, chances);
    const { unseen } = solver.showdown;
    unseen.without(holding.values, () => {
      for (const value of CARD_VALUES) {
        const drawn = holding.plus(value);
        if (drawn === Holding.BUST || unseen.counts[value] === 0 || next.terms.endsOn(drawn)) continue;
        chances.set(drawn, (chances.get(drawn) ?? 0) + weight * chance * unseen.chanceOf(value));
      }
    });
  }
  return [...reached].flatMap(([solver, chances]) =>
    [...chances].map(([holding, chance]) => sampleOf(solver, holding, chance)),
  );
}

/** The hands that any number of hits lead to. */
export function samplesAfterHits(samples: Sample[], detour: number): Sample[] {
  const next = samplesAfter('hit', samples, detour);
  return next.length === 0 ? [] : [...next, ...samplesAfterHits(next, detour)];
}
