import type { SwitchValues } from './chart.js';
import { Holding, TWO_CARD_21 } from './holding.js';
import type { Openings } from './openings.js';

type Section = 'hard' | 'soft' | 'pairs';

/** Where `SwitchValues` has two cards that are not a blackjack. */
export function switchRowOf({ values: [first, second], soft, total }: Holding): [Section, number] {
  return first === second ? ['pairs', first] : [soft ? 'soft' : 'hard', total];
}

/** A row's value is the mean over its hands. `byUpcard` is ace first. */
export function switchValuesOf(byUpcard: Openings[]): SwitchValues {
  const table: SwitchValues = { hard: {}, soft: {}, pairs: {}, blackjack: [] };
  byUpcard.forEach(({ all, showdown, solver }, column) => {
    const { unseen } = showdown;
    const best = unseen.without(TWO_CARD_21.values, () => solver.playedOut(TWO_CARD_21));
    const deals = [...all, { holding: TWO_CARD_21, chance: 1, best }];
    for (const { holding } of deals) {
      const [section, row] = switchRowOf(holding);
      let sum = 0;
      let weight = 0;
      for (const deal of deals) {
        if (switchRowOf(deal.holding).join() !== [section, row].join()) continue;
        sum += deal.chance * unseen.without(deal.holding.values, () => showdown.afterPeek(deal.best));
        weight += deal.chance;
      }
      (table[section][row] ??= [])[column] = Number((sum / weight).toFixed(3));
    }
    table.blackjack.push(showdown.blackjackWin);
  });
  return table;
}
