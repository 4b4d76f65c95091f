import { type BlackjackClient, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { exportName } from './export-name.js';
import { chipsName, type Filter } from './filter.js';

const PATHS = { Rounds: '/v1/rounds/export', Ledger: '/v1/ledger/export' } as const;
const FORMATS = ['ndjson', 'csv'] as const;
type Format = (typeof FORMATS)[number];

/** Long enough for the browser to have taken the file over. */
const LINK_LIFE_MS = 60_000;

/** A plain link could not carry the credential, so the file is fetched first. */
function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

export function Exports({
  client: { api },
  filter,
  plainOnly,
}: {
  client: BlackjackClient;
  filter: Filter;
  /** Without it, live chips are those of every currency. */
  plainOnly: boolean;
}): JSX.Element {
  const task = useTask();
  const { from, to, playerId, sandbox, currency } = filter;
  const download = async (what: keyof typeof PATHS, format: Format): Promise<void> => {
    const used = what === 'Rounds' ? filter : { from, to, playerId, sandbox, currency };
    const query = { ...used, format, ...(plainOnly && { currency: 'none' }) };
    const file = await dataOf(api.GET(PATHS[what], { params: { query }, parseAs: 'blob' }));
    save(file, exportName(what.toLowerCase(), used, format));
  };
  return (
    <section class="panel" aria-labelledby="exports">
      <h2 id="exports">Export{sandbox !== undefined && ` of ${chipsName(filter)}`}</h2>
      <p class="quiet">
        Rounds follow every filter, and count when they were settled. The ledger follows only the period, the
        player and the chips.
        {(sandbox !== undefined || currency) && ' Tournament rounds are left out.'}
      </p>
      <div class="exports">
        {(['Rounds', 'Ledger'] as const).flatMap((name) =>
          FORMATS.map((format) => (
            <button aria-disabled={task.busy} onClick={() => task.run(() => download(name, format))}>
              {name} as {format.toUpperCase()}
            </button>
          )),
        )}
      </div>
      <ErrorNotice error={task.error} />
    </section>
  );
}
