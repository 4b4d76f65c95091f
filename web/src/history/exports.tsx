import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { saveFile } from '../shell/save-file.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { download } from './download.js';
import { exportName } from './export-name.js';
import { chipsName, type Filter } from './filter.js';

const PATHS = { rounds: '/v1/rounds/export', ledger: '/v1/ledger/export' } as const;
const FORMATS = ['ndjson', 'csv'] as const;
type Format = (typeof FORMATS)[number];

const EXAMPLE_UNITS = 1250;

export function Exports({
  visitor: { client, player },
  filter: { mistake, ...filter },
  plainOnly,
}: {
  visitor: Visitor;
  filter: Filter;
  /** Without it, live chips are those of every currency. */
  plainOnly: boolean;
}): JSX.Element {
  const task = useTask();
  const { from, to, playerId, sandbox, currency } = filter;
  const money = new Money(player ?? filter);
  const exportAs = async (what: keyof typeof PATHS, format: Format): Promise<void> => {
    const used = what === 'rounds' ? filter : { from, to, playerId, sandbox, currency };
    const query = { ...used, format, ...(plainOnly && { currency: 'none' }) };
    const file = await download(client.api.GET(PATHS[what], { params: { query }, parseAs: 'blob' }));
    saveFile(file, exportName(what, used, format));
  };
  return (
    <section class="panel" aria-labelledby="exports">
      {/* eslint-disable-next-line no-restricted-syntax -- Only staff see it. */}
      <h2 id="exports">{player ? t('history.export') : `Export of ${chipsName(filter)}`}</h2>
      <p class="quiet">
        {t('history.exportScope', { mistakes: mistake !== undefined })}{' '}
        {(sandbox !== undefined || currency) && t('history.exportOmitsTournaments')}{' '}
        {money.decimals > 0 &&
          t('history.exportUnits', { units: EXAMPLE_UNITS, amount: money.text(EXAMPLE_UNITS) })}
      </p>
      <div class="exports">
        {(['rounds', 'ledger'] as const).flatMap((name) =>
          FORMATS.map((format) => (
            <button aria-disabled={task.busy} onClick={() => task.run(() => exportAs(name, format))}>
              {t(`history.export-${name}`, { format: format.toUpperCase() })}
            </button>
          )),
        )}
      </div>
      <ErrorNotice error={task.error} />
    </section>
  );
}
