import {
  type Checkpoint,
  isSignedBy,
  parseCheckpoint,
  parseProof,
  type Proof,
  type VerifierKey,
  verifierKeyText,
} from '../../audit/checkpoint.js';
import { UnreadableError, wholeText } from '../../audit/decode-file.js';
import { show, showId } from '../../audit/difference.js';
import { leafOf } from '../../audit/journal-entry.js';
import { provesLeaf } from '../../audit/merkle.js';
import { bytesOf } from '../verdict.js';
import { type ExtraCheck, namingFile } from './extra-check.js';

const MAX_CHARACTERS = 100_000;

async function readProof(file: string): Promise<[Proof, Checkpoint]> {
  const saved = await wholeText(bytesOf(file), MAX_CHARACTERS);
  // Editors and shells change line ends, and the signature is over the text as it was served.
  const text = `${saved
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join('\n')}\n`;
  const proof = parseProof(text);
  const checkpoint = proof && parseCheckpoint(proof.note);
  if (proof && checkpoint) return [proof, checkpoint];
  throw new UnreadableError(
    proof
      ? 'its checkpoint is cut short or damaged. The line of the signature must begin with an em dash, so save the proof as UTF-8'
      : `expected a proof from GET /v1/rounds/{id}/proof, found ${show(saved)}`,
  );
}

/** Whether the proof in `file` is signed with the key, and is of one of the rounds or else of one of the receipts. */
export async function proofCheck(file: string, key: VerifierKey, receipts: string[]): Promise<ExtraCheck> {
  const [proof, checkpoint] = await readProof(file).catch((error: unknown) => {
    throw namingFile(file, error);
  });
  const proves = (hash: unknown): boolean =>
    typeof hash === 'string' && provesLeaf(leafOf({ type: 'round', hash }), proof, checkpoint);
  let proved = receipts
    .filter(proves)
    .map((hash) => `the round with hash ${hash}`)
    .at(0);
  return {
    add({ id, hash }) {
      if (!proved && proves(hash)) proved = `round ${showId(id)}`;
    },
    mayJoinMidway: () => true,
    async finish() {
      const failed = (why: string): { holds: boolean; lines: string[] } => ({
        holds: false,
        lines: [`Proof: FAILED: ${why}`],
      });
      if (!(await isSignedBy(proof.note, key)))
        return failed(`its checkpoint is not signed by ${verifierKeyText(key)}`);
      if (!proved) return failed('it does not lead from any round that was given to the signed root');
      return {
        holds: true,
        lines: [`Proof: ${proved} is entry ${proof.index} of the ${checkpoint.size} that ${key.name} signed`],
      };
    },
  };
}
