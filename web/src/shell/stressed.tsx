import type { JSX } from 'preact';

/** A whole sentence with one part of it in bold, wherever its language puts that part. */
export function Stressed({ text, part }: { text: string; part: string }): JSX.Element {
  const start = text.indexOf(part);
  return (
    <>
      {text.slice(0, start)}
      <strong>{part}</strong>
      {text.slice(start + part.length)}
    </>
  );
}
