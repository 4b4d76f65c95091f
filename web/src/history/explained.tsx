import type { JSX } from 'preact';

export interface Explanation {
  /** In the player's language. */
  text: string;
  /** Technical, such as what a verifier expected and what it found, and only in English. */
  detail?: string;
}

export function Explained({ text, detail }: Explanation): JSX.Element {
  return (
    <>
      {text} {detail && <span lang="en">{detail}</span>}
    </>
  );
}
