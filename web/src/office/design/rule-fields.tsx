import type { Rules } from 'blackjack-service/client';
import type { JSX } from 'preact';
import {
  completeRules,
  RULE_CHOICES,
  RULE_DESCRIPTIONS,
  RULE_RANGES,
} from '../../../../src/core/engine/rules.js';
import { variantOf } from '../../../../src/core/engine/variants/index.js';

type Value = Rules[keyof Rules];

/** In the order of the form. */
const LABELS: Record<keyof Rules, string> = {
  variant: 'Game',
  decks: 'Decks',
  penetrationPercent: 'Shuffle',
  blackjackPays: 'Blackjack pays',
  holeCard: 'Hole card',
  doubleOn: 'Double on',
  maxDoubles: 'Doubles of one hand',
  splitBy: 'Pairs are by',
  maxHands: 'Most hands',
  surrender: 'Surrender',
  tieReturns: 'A tie returns',
  blackjackTie: 'Tied blackjacks',
  charlieCards: 'Charlie',
  dealerHitsSoft17: 'Dealer hits soft 17',
  doubleAfterSplit: 'Double after a split',
  doubleAnyCards: 'Double on any number of cards',
  resplitAces: 'Split aces again',
  hitSplitAces: 'Draw to split aces',
  surrenderAfterHit: 'Surrender after a hit',
  insurance: 'Insurance',
  evenMoney: 'Even money',
};

export function valuesOf(name: keyof Rules): readonly Value[] {
  if (name in RULE_CHOICES) return RULE_CHOICES[name as keyof typeof RULE_CHOICES];
  if (!(name in RULE_RANGES)) return [false, true];
  const { min, max } = RULE_RANGES[name as keyof typeof RULE_RANGES];
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}

function valueText(name: keyof Rules, value: Value): string {
  if (name === 'variant') return variantOf({ variant: value as Rules['variant'] }).name;
  if (name === 'penetrationPercent') return value === 0 ? 'every round' : `after ${value}%`;
  if (name === 'charlieCards') return value === 0 ? 'none' : `${value} cards`;
  return name === 'holeCard' ? `${value}`.replace('no-peek-', 'no peek, ').replace('-', ' ') : `${value}`;
}

interface RuleFieldsProps {
  rules: Rules;
  onChange: (rules: Rules) => void;
}

/** Offers only what the game allows. Choosing a game brings its usual rules. */
export function RuleFields({ rules, onChange }: RuleFieldsProps): JSX.Element {
  const { only } = variantOf(rules);
  const field = (name: keyof Rules): JSX.Element => {
    const values = only[name] ?? valuesOf(name);
    const set = (value: Value): void =>
      onChange(completeRules({ ...(name !== 'variant' && rules), [name]: value }));
    const control = { name, disabled: values.length === 1, title: RULE_DESCRIPTIONS[name] };
    const chosen = rules[name];
    return typeof chosen === 'boolean' ? (
      <label key={name} class="tick">
        <input type="checkbox" {...control} checked={chosen} onChange={() => set(!chosen)} />
        {LABELS[name]}
      </label>
    ) : (
      <label key={name}>
        {LABELS[name]}
        <select
          {...control}
          value={chosen}
          onChange={(event) => set(values[event.currentTarget.selectedIndex])}
        >
          {values.map((value) => (
            <option key={`${value}`} value={`${value}`}>
              {valueText(name, value)}
            </option>
          ))}
        </select>
      </label>
    );
  };
  return <div class="rule-fields">{(Object.keys(LABELS) as (keyof Rules)[]).map(field)}</div>;
}
