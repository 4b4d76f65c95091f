import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** Lives only in a job's outcome: never in storage, the address or a field that the browser could restore. */
export function Secret({ about, value }: { about: string; value: string }): JSX.Element {
  const shown = useRef<HTMLElement>(null);
  const [note, setNote] = useState('It is shown this once.');
  const copy = async (): Promise<void> => {
    getSelection()?.selectAllChildren(shown.current!);
    try {
      await navigator.clipboard.writeText(value);
      setNote('Copied.');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setNote('It is selected: copy it with your browser.');
    }
  };
  return (
    <>
      <p>{about}</p>
      <code ref={shown} class="secret">
        {value}
      </code>
      <p class="row">
        <button type="button" class="primary" onClick={() => void copy()}>
          Copy
        </button>
        {note}
      </p>
    </>
  );
}
