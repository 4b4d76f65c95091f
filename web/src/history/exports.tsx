import { type BlackjackClient, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import type { Filter } from './filter.js';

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
}: {
  client: BlackjackClient;
  filter: Filter;
}): JSX.Element {
  const task = useTask();
  const { from, to, playerId, sandbox } = filter;
  const sources = {
    Rounds: (format: Format) =>
      dataOf(api.GET('/v1/rounds/export', { params: { query: { ...filter, format } }, parseAs: 'blob' })),
    Ledger: (format: Format) =>
      dataOf(
        api.GET('/v1/ledger/export', {
          params: { query: { from, to, playerId, sandbox, format } },
          parseAs: 'blob',
        }),
      ),
  };
  return (
    <section class="panel" aria-labelledby="exports">
      <h2 id="exports">Export</h2>
      <p class="quiet">Rounds follow every filter; the ledger follows the days, the player and the chips.</p>
      <div class="exports">
        {Object.entries(sources).flatMap(([name, fetchFile]) =>
          FORMATS.map((format) => (
            <button
              aria-disabled={task.busy}
              onClick={() =>
                task.run(async () => save(await fetchFile(format), `${name.toLowerCase()}.${format}`))
              }
            >
              {name} as {format.toUpperCase()}
            </button>
          )),
        )}
      </div>
      <ErrorNotice error={task.error} />
    </section>
  );
}
