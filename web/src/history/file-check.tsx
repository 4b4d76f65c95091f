import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { checkFile, type FileResult, UnreadableFile } from './check-file.js';
import { Explained } from './explained.js';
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
      if (owner && !isUuid(owner)) throw new Error(t('verify.badPlayer'));
      if (ledger && !owner) throw new Error(t('verify.needsPlayer'));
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
      <h2 id="file-check">{t('verify.file')}</h2>
      <label class="drop-zone">
        {t('verify.drop')}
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
          {t('verify.whose')}
          <input type="text" ref={typedId} spellcheck={false} onChange={() => check(chosen)} />
        </label>
      )}
      <label>
        {t('verify.ledgerFile', { fetched: Boolean(visitor) })}
        <input type="file" ref={ledgerInput} onChange={() => check(chosen)} />
      </label>
      <label class="tick">
        <input type="checkbox" checked={allowGaps} onChange={() => setAllowGaps(!allowGaps)} />
        {t('verify.acceptGaps')}
      </label>
      {task.busy && <p>{t('verify.progress', { count: roundsDone })}</p>}
      {task.error instanceof UnreadableFile ? (
        <p class="notice" role="alert">
          <Explained text={task.error.message} detail={task.error.cause.message} />
        </p>
      ) : (
        <ErrorNotice error={task.error} />
      )}
      <div class="outcome" role="status">
        {result && <FileVerdict result={result} allowGaps={allowGaps} />}
      </div>
    </section>
  );
}
