import { CLASSIC } from './classic.js';
import { DOUBLE_EXPOSURE } from './double-exposure.js';
import { FREE_BET } from './free-bet.js';
import { SPANISH_21 } from './spanish-21.js';
import { SWITCH } from './switch.js';
import type { Variant } from './variant.js';

export const VARIANTS = {
  classic: CLASSIC,
  'spanish-21': SPANISH_21,
  'free-bet': FREE_BET,
  'double-exposure': DOUBLE_EXPOSURE,
  switch: SWITCH,
};

export type VariantName = keyof typeof VARIANTS;

export const VARIANT_NAMES = Object.keys(VARIANTS) as VariantName[];

export function variantOf({ variant }: { variant: VariantName }): Variant {
  return VARIANTS[variant];
}
