import { type Checkpoint, parseCheckpoint, parseProof, type Proof } from './checkpoint.js';
import { UnreadableError } from './decode-file.js';
import { show } from './difference.js';
import { leafOf } from './journal-entry.js';
import { provesLeaf } from './merkle.js';

const A_PROOF = 'a proof from GET /v1/rounds/{id}/proof';

/** A proof, with what its note says. Whether the note is signed is a check of its own. */
export type RoundProof = Proof & Checkpoint;

/** Throws `UnreadableError` if the text is no proof. */
export function readRoundProof(saved: string): RoundProof {
  if (saved.trim() === '') throw new UnreadableError(`it is empty; expected ${A_PROOF}`);
  // Editors and shells change line ends, and the signature is over the text as it was served.
  const lines = saved.trim().split(/\r\n?|\n/);
  const proof = parseProof(lines.map((line) => `${line.trim()}\n`).join(''));
  if (!proof) throw new UnreadableError(`expected ${A_PROOF}, found ${show(saved)}`);
  const checkpoint = parseCheckpoint(proof.note);
  if (checkpoint) return { ...proof, ...checkpoint };
  throw new UnreadableError(
    'its checkpoint is cut short or damaged. The line of the signature must begin with an em dash, so save the proof as UTF-8',
  );
}

export function provesRound(proof: RoundProof, hash: unknown): boolean {
  return typeof hash === 'string' && provesLeaf(leafOf({ type: 'round', hash }), proof, proof);
}
