import type { ComponentChildren } from 'preact';
import type { Fields } from '../forms/fields.js';
import type { Write } from './write.js';

/** One change by staff. Its form always has a `reason`. `outcomes.tsx` has the words for when it is done. */
export interface Job {
  /** The words on its buttons. */
  verb: string;
  /** What it is done to. */
  subject?: string;
  about?: string;
  fields?: ComponentChildren;
  /** The values that the fields open with. Only what differs from them is sent. */
  opensWith?: object;
  /** The second question, for what cannot be undone. */
  confirm?: (fields: Fields) => string | Promise<string>;
  /** A second question that only some values call for. */
  warn?: (fields: Fields) => Promise<string | undefined>;
  request: (fields: Fields) => Write;
}

export const titleOf = ({ verb, subject }: Job): string => (subject ? `${verb}: ${subject}` : verb);
