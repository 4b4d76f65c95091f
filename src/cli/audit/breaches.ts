import type { OnBreach } from '../../core/audit/conduct/breach.js';
import type { Report } from './report.js';
import type { State } from './state.js';

export interface BreachOptions {
  /** Rounds whose breaches the auditor has dealt with. */
  acknowledge?: string[];
}

/** A breach can never be put right, so without this one would fail every later audit, and hide the next. */
export function reportingBreaches(
  state: State,
  { acknowledge = [] }: BreachOptions,
  report: Report,
): OnBreach {
  const [known, given] = [new Set(state.acknowledged), new Set(acknowledge)];
  return (message, id) => {
    if (id && given.has(id) && !known.has(id)) state.acknowledged = [...known.add(id)];
    if (id && known.has(id)) report.say(`Acknowledged: ${message}`);
    else report.fault(message);
  };
}
