import { ApiSchema } from '@nestjs/swagger';
import { FORMAT_1 } from '../../core/audit/format-1.js';
import {
  RULE_CHOICES,
  RULE_DESCRIPTIONS,
  RULE_NAMES,
  RULE_RANGES,
  type Rules,
} from '../../core/engine/rules.js';
import { choice, flag, type Kind, Needed, Optional, whole } from '../http/request-fields.js';

// These classes take their fields from the engine's list of rules, so the API cannot fall behind it.

/** Every rule, as a table has them. */
@ApiSchema({ name: 'Rules' })
export class RulesDto {}

/** The rules that a receipt's format covers. */
@ApiSchema({ name: 'ReceiptRules' })
export class ReceiptRulesDto {}

/** The rules that differ from the variant's. It publishes no default, which a generated client would fill in. */
@ApiSchema({ name: 'RuleChanges' })
export class RuleChangesDto {}

function kindOf(name: keyof Rules): Kind {
  if (name in RULE_CHOICES) return choice(RULE_CHOICES[name as keyof typeof RULE_CHOICES]);
  if (!(name in RULE_RANGES)) return flag;
  const { min, max } = RULE_RANGES[name as keyof typeof RULE_RANGES];
  return whole(min, max);
}

for (const name of RULE_NAMES) {
  Needed(kindOf(name), RULE_DESCRIPTIONS[name])(RulesDto.prototype, name);
  const inReceipts = name in FORMAT_1.assumes.rules ? Optional : Needed;
  inReceipts(kindOf(name), RULE_DESCRIPTIONS[name])(ReceiptRulesDto.prototype, name);
  Optional(kindOf(name), RULE_DESCRIPTIONS[name])(RuleChangesDto.prototype, name);
}
