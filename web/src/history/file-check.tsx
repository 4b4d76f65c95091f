import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { counted } from '../words/numbers.js';
import { checkFile, type FileResult } from './check-file.js';
import { FileVerdict } from './file-verdict.js';
import { isUuid } from './filter.js';

/** A player's file is taken for its own. Anyone else can say whose export a file is. */
export function FileCheck({ visitor }: { visitor?: Visitor }): JSX.Element {
  const playerId = visitor?.player?.id;
  const task = useTask();
  const [result, setResult] = useState<FileResult | null>(null);
  const [roundsDone, setRoundsDone] = useState(0);
  const [allowGaps, setAllowGaps] = useState(false);
  const [chosen, choose] = useState<File>();
  const typedId = useRef<HTMLInputElement>(null);
  const ledgerInput = useRef<HTMLInputElement>(null);
  const check = (rounds: File | undefined): void => {
    if (!rounds) return;
    task.run(async () => {
      choose(rounds);
      setResult(null);
      setRoundsDone(0);
      const owner = playerId ?? (typedId.current?.value.trim().toLowerCase() || undefined);
      const ledger = ledgerInput.current?.files?.[0];
      if (owner && !isUuid(owner)) throw new Error('A player’s id has 36 characters. Copy it again.');
      if (ledger && !owner) throw new Error('Give the id of the player whose ledger this is.');
      setResult(await checkFile({ rounds, playerId: owner, ledger, client: visitor?.client }, setRoundsDone));
    });
  };
  return (
    <section
      class="panel"
      aria-labelledby="file-check"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        check(event.dataTransfer?.files[0]);
      }}
    >
      <h2 id="file-check">Verify a file</h2>
      <label class="drop-zone">
        Drop an NDJSON export of rounds here, or choose one. It never leaves this browser.
        <input
          type="file"
          onChange={({ currentTarget: input }) => {
            check(input.files?.[0]);
            // Otherwise choosing the same file again, after an edit, would do nothing.
            input.value = '';
          }}
        />
      </label>
      {!playerId && (
        <label>
          If it is one player’s export, that player’s id
          <input type="text" ref={typedId} spellcheck={false} onChange={() => check(chosen)} />
        </label>
      )}
      <label>
        The player’s ledger for the same period{visitor && ', or else all of it is fetched'}
        <input type="file" ref={ledgerInput} onChange={() => check(chosen)} />
      </label>
      <label class="tick">
        <input type="checkbox" checked={allowGaps} onChange={() => setAllowGaps(!allowGaps)} />
        Accept gaps, which a filtered export has
      </label>
      {task.busy && <p>{counted(roundsDone, 'round')} checked…</p>}
      <ErrorNotice error={task.error} />
      <div class="outcome" role="status">
        {result && <FileVerdict result={result} allowGaps={allowGaps} />}
      </div>
    </section>
  );
}
