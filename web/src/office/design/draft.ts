import {
  type CreateTable,
  type Problem,
  ProblemError,
  type Rules,
  type SideBetType,
  type Table,
} from 'blackjack-service/client';
import { completeRules, RULE_NAMES } from '../../../../src/core/engine/rules.js';
import { SIDE_BET_TYPES } from '../../../../src/core/engine/side-bets.js';
import { variantOf } from '../../../../src/core/engine/variants/index.js';
import { contradictions } from '../../../../src/core/play/table-contradictions.js';
import { Money } from '../../words/money.js';
import { isAmount, labelOf } from '../forms/field-words.js';
import { amountIn, numberIn } from '../forms/fields.js';
import { valuesOf } from './rule-fields.js';
import { inTermWords } from './term-faults.js';

/** The table that a design starts from. A field that the API gains must be given a value here. */
export type Model = Pick<Table, Exclude<keyof CreateTable, 'id' | 'reason'>> & { id?: string };

/** A table but for what is asked when it is opened. */
export type Terms = Required<Omit<CreateTable, 'id' | 'name' | 'live' | 'reason' | 'currency' | 'brand'>> &
  Pick<CreateTable, 'currency' | 'brand'>;

const USUAL_FIGURES = {
  minBet: 100,
  maxBet: 50_000,
  betStep: 10,
  maxSideBet: 5000,
  seats: 7,
  betSeconds: 10,
  turnSeconds: 20,
};
export type Figure = keyof typeof USUAL_FIGURES;
const FIGURES = Object.keys(USUAL_FIGURES) as Figure[];

export const USUAL_TABLE: Model = {
  ...USUAL_FIGURES,
  name: '',
  rules: completeRules(),
  sideBets: [],
  currency: null,
  brand: null,
  advice: true,
  live: true,
};

/** A model and the edits to it. The edits are text, as typed, so that the page's address can hold them. */
export class Draft {
  constructor(
    readonly model: Model,
    readonly edits: URLSearchParams,
  ) {}

  with(name: Figure | 'currency' | 'brand' | 'advice' | 'sideBets', value: string): Draft {
    const edits = new URLSearchParams(this.edits);
    edits.set(name, value);
    return new Draft(this.model, edits);
  }

  withRules(rules: Rules): Draft {
    const edits = new URLSearchParams(this.edits);
    for (const name of RULE_NAMES)
      if (rules[name] === this.model.rules[name]) edits.delete(name);
      else edits.set(name, `${rules[name]}`);
    return new Draft(this.model, edits);
  }

  /** An address may have been mistyped, so a value counts only if the form offers it. */
  get rules(): Rules {
    const chosen = <Name extends keyof Rules>(name: Name): Rules[Name] =>
      (valuesOf(name).find((value) => `${value}` === this.edits.get(name)) ??
        this.model.rules[name]) as Rules[Name];
    const { only } = variantOf({ variant: chosen('variant') });
    const allowed = RULE_NAMES.filter((name) => only[name]?.some((value) => value === chosen(name)) ?? true);
    return completeRules(Object.fromEntries(allowed.map((name) => [name, chosen(name)])));
  }

  /** A game that takes none leaves the choice as it was, for the next game. */
  get sideBets(): SideBetType[] {
    const wanted: string[] = this.edits.get('sideBets')?.split(' ') ?? this.model.sideBets;
    const known = wanted.filter((type): type is SideBetType => SIDE_BET_TYPES.includes(type as SideBetType));
    return variantOf(this.rules).takesSideBets ? known : [];
  }

  /** Hints would count a shoe that outlasts a round, so to give the model such a shoe turns them off. */
  get advice(): boolean {
    const { advice, rules } = this.model;
    if (this.edits.has('advice')) return this.edits.get('advice') === 'true';
    return advice && (this.rules.penetrationPercent === 0 || rules.penetrationPercent > 0);
  }

  get money(): Money {
    return new Money({ currency: this.text('currency') || null });
  }

  /** Those that the form shows. */
  get figures(): Figure[] {
    return FIGURES.filter((name) => name !== 'maxSideBet' || this.sideBets.length > 0);
  }

  text(name: Figure | 'currency' | 'brand'): string {
    const value = this.edits.get(name) ?? this.model[name] ?? '';
    return typeof value === 'number' && isAmount(name) ? this.money.typed(value) : `${value}`;
  }

  /** The terms, or what is wrong with them in the form's words. */
  read(): { terms?: Terms; fault?: unknown } {
    const { rules, sideBets, advice, money } = this;
    const [currency, brand] = [money.currency ?? undefined, this.text('brand').trim() || undefined];
    try {
      const figures = Object.fromEntries(FIGURES.map((name) => [name, this.figure(name)]));
      const terms = { ...(figures as Record<Figure, number>), rules, sideBets, advice, currency, brand };
      const errors = contradictions(terms);
      if (errors.length > 0) throw new ProblemError({ code: 'invalid-request', errors } as Problem);
      return { terms };
    } catch (error) {
      return { fault: inTermWords(error, money) };
    }
  }

  private figure(name: Figure): number {
    if (!this.figures.includes(name)) return this.model[name];
    const typed = { [name]: this.text(name).trim() || undefined };
    const value = isAmount(name) ? amountIn(typed, name, this.money) : numberIn(typed, name);
    if (!value) throw new Error(`${labelOf(name)} must be more than 0.`);
    return value;
  }
}
