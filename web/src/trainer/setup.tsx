import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  DEFAULT_SYSTEM,
  SYSTEM_NAMES,
  type SystemName,
} from '../../../src/core/analysis/counting/systems.js';
import { dealsPastOneRound } from '../../../src/core/engine/shoe.js';
import { withFields } from '../shell/form.js';
import { PassingNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { SYSTEM_TITLES, SystemCard } from './system-card.js';
import type { Choices } from './training.js';

const INTERVALS = [1, 2, 3, 5, 10];
const USUAL_INTERVAL = 3;

interface SetupProps {
  tables: Table[];
  /** Those of the last training. */
  earlier: Choices | null;
  start: (choices: Choices) => Promise<void>;
}

function ChoiceForm({ tables, earlier, start }: SetupProps): JSX.Element {
  const [choices, setChoices] = useState<Choices>(
    earlier ?? { tableId: tables[0].id, system: DEFAULT_SYSTEM, every: USUAL_INTERVAL, asksTrueCount: true },
  );
  const choose = (change: Partial<Choices>): void => setChoices((known) => ({ ...known, ...change }));
  const table = tables.find(({ id }) => id === choices.tableId) ?? tables[0];
  const task = useTask();
  return (
    <div class="columns">
      <form
        class="panel"
        onSubmit={withFields(() => task.run(() => start({ ...choices, tableId: table.id })))}
      >
        <p>{t('trainer.about')}</p>
        <label>
          {t('trainer.table')}
          <select value={table.id} onChange={(event) => choose({ tableId: event.currentTarget.value })}>
            {tables.map(({ id, name, rules }) => (
              <option key={id} value={id}>
                {t('trainer.tableChoice', { name, decks: rules.decks })}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t('trainer.system')}
          <select
            value={choices.system}
            onChange={(event) => choose({ system: event.currentTarget.value as SystemName })}
          >
            {SYSTEM_NAMES.map((name) => (
              <option key={name} value={name}>
                {SYSTEM_TITLES[name]}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t('trainer.interval')}
          <select
            value={choices.every}
            onChange={(event) => choose({ every: Number(event.currentTarget.value) })}
          >
            {INTERVALS.map((rounds) => (
              <option key={rounds} value={rounds}>
                {t('trainer.every', { rounds })}
              </option>
            ))}
          </select>
        </label>
        <label class="tick">
          <input
            type="checkbox"
            checked={choices.asksTrueCount}
            onChange={(event) => choose({ asksTrueCount: event.currentTarget.checked })}
          />
          {t('trainer.askTrueCount')}
        </label>
        <PassingNotice error={task.error} />
        <button class="primary" aria-disabled={task.busy}>
          {t('trainer.start')}
        </button>
      </form>
      <section class="panel">
        <h2>{SYSTEM_TITLES[choices.system]}</h2>
        <SystemCard system={choices.system} rules={table.rules} />
      </section>
    </div>
  );
}

export function Setup({ tables, ...props }: SetupProps): JSX.Element {
  const countable = tables
    .filter(({ retiredAt, paused, rules }) => retiredAt === null && !paused && dealsPastOneRound(rules))
    .sort((a, b) => a.rules.decks - b.rules.decks);
  if (countable.length === 0) return <p class="panel">{t('trainer.noTable')}</p>;
  return <ChoiceForm tables={countable} {...props} />;
}
