import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { textOfFile, UnreadableError } from '../../../src/core/audit/decode-file.js';
import { notesOnGaps } from '../../../src/core/audit/gaps.js';
import {
  allHolds,
  type ExportCounts,
  type Finding,
  verifyExport,
} from '../../../src/core/audit/verify-export.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { chips, counted } from '../words/numbers.js';
import { isUuid } from './filter.js';

const FINDINGS_KEPT = 50;

interface Result {
  name: string;
  counts: ExportCounts;
  faults: Finding[];
  gaps: Finding[];
  satOut: Finding[];
}

async function checkFile(
  file: File,
  playerId: string | undefined,
  onProgress: (rounds: number) => void,
): Promise<Result> {
  const found: Omit<Result, 'name' | 'counts'> = { faults: [], gaps: [], satOut: [] };
  const lists = { round: found.faults, chain: found.faults, gap: found.gaps, 'sat-out': found.satOut };
  const onFinding = (finding: Finding): void => {
    const list = lists[finding.kind];
    if (list.length < FINDINGS_KEPT) list.push(finding);
  };
  try {
    return {
      name: file.name,
      counts: await verifyExport(textOfFile(file), { playerId, onFinding, onProgress }),
      ...found,
    };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    throw new Error(`${file.name} cannot be read: ${error.message}.`, { cause: error });
  }
}

function Verdict({ result, allowGaps }: { result: Result; allowGaps: boolean }): JSX.Element {
  const { name, counts, faults, gaps, satOut } = result;
  const holds = allHolds(counts, allowGaps);
  const findings = allowGaps ? faults : [...faults, ...gaps];
  const unlisted = counts.failed + counts.chainFaults + (allowGaps ? 0 : counts.gaps) - findings.length;
  const byStatus = (['verified', 'pending', 'stacked', 'failed'] as const).map(
    (kind) => `${chips(counts[kind])} ${kind}`,
  );
  return (
    <>
      <p class={holds ? 'verdict good' : 'verdict bad'}>
        {name} {holds ? 'passes' : 'fails'} verification.
      </p>
      <p>
        {counted(counts.rounds, 'round')}: {byStatus.join(', ')}. {counted(counts.chainFaults, 'chain fault')}
        , {counted(counts.gaps, 'gap')}
        {counts.roundsSatOut > 0 && `, ${counted(counts.roundsSatOut, 'round')} sat out`}.
      </p>
      {counts.pending > 0 && (
        <p>Pending rounds hold so far. Their cards can be checked once their shoe is retired.</p>
      )}
      {counts.gaps > 0 && allowGaps && (
        <p>With gaps accepted, this does not show that no round was removed.</p>
      )}
      {findings.length + satOut.length > 0 && (
        <ul class="findings">
          {[...findings, ...satOut].map(({ line, message }) => (
            <li>
              Line {line}: {message}
            </li>
          ))}
          {unlisted > 0 && <li>And {chips(unlisted)} more.</li>}
        </ul>
      )}
      {notesOnGaps(counts).map((note) => (
        <p>{note}</p>
      ))}
      {counts.gaps > 0 && !allowGaps && <p>If the export was filtered, tick “Accept gaps”.</p>}
      <p class="quiet">
        Not checked: the ledger and the signed journal, which are not in this file.{' '}
        <code>blackjack verify</code> checks them with <code>--ledger</code> and <code>--proof</code>.
      </p>
    </>
  );
}

/** `playerId` is the player who is signed in. Anyone else can say whose export a file is. */
export function FileCheck({ playerId }: { playerId?: string }): JSX.Element {
  const task = useTask();
  const [result, setResult] = useState<Result | null>(null);
  const [roundsDone, setRoundsDone] = useState(0);
  const [allowGaps, setAllowGaps] = useState(false);
  const [chosen, choose] = useState<File>();
  const typedId = useRef<HTMLInputElement>(null);
  const check = (file: File | undefined): void => {
    if (!file) return;
    task.run(async () => {
      choose(file);
      setResult(null);
      setRoundsDone(0);
      const owner = playerId ?? (typedId.current?.value.trim().toLowerCase() || undefined);
      if (owner && !isUuid(owner)) throw new Error('A player’s id has 36 characters. Copy it again.');
      setResult(await checkFile(file, owner, setRoundsDone));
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
      <label class="tick">
        <input type="checkbox" checked={allowGaps} onChange={() => setAllowGaps(!allowGaps)} />
        Accept gaps, which a filtered export has
      </label>
      {task.busy && <p>{counted(roundsDone, 'round')} checked…</p>}
      <ErrorNotice error={task.error} />
      <div class="outcome" role="status">
        {result && <Verdict result={result} allowGaps={allowGaps} />}
      </div>
    </section>
  );
}
