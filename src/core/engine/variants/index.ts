import { RULE_CHOICES, type Rules } from '../rule-values.js';
import { CLASSIC } from './classic.js';
import { DOUBLE_EXPOSURE } from './double-exposure.js';
import { FREE_BET } from './free-bet.js';
import { SPANISH_21 } from './spanish-21.js';
import { SWITCH } from './switch.js';
import type { Variant } from './variant.js';

export type VariantName = Rules['variant'];

export const VARIANT_NAMES: VariantName[] = [...RULE_CHOICES.variant];

export const VARIANTS: Record<VariantName, Variant> = {
  classic: CLASSIC,
  'spanish-21': SPANISH_21,
  'free-bet': FREE_BET,
  'double-exposure': DOUBLE_EXPOSURE,
  switch: SWITCH,
};

export function variantOf({ variant }: { variant: VariantName }): Variant {
  return VARIANTS[variant];
}
