import { isSignedBy, type VerifierKey, verifierKeyText } from '../../core/audit/checkpoint.js';
import { showId } from '../../core/audit/difference.js';
import { provesRound, readRoundProof } from '../../core/audit/round-proof.js';
import { textOf, wholeText } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { type ExtraCheck, namingFile, type Verdict } from './extra-check.js';

const MAX_CHARACTERS = 100_000;

const failed = (why: string): Verdict => ({ holds: false, lines: [`Proof: FAILED: ${why}`] });

/** Whether the proof in `file` is signed with the key, and is of one of the rounds or else of one of the receipts. */
export async function proofCheck(
  terminal: Terminal,
  file: string,
  key: VerifierKey,
  receipts: string[],
): Promise<ExtraCheck> {
  const proof = await wholeText(textOf(file, terminal), MAX_CHARACTERS, 'a proof')
    .then(readRoundProof)
    .catch((error: unknown) => {
      throw namingFile(file, error);
    });
  const receipt = receipts.find((hash) => provesRound(proof, hash));
  let proved = receipt && `the round with hash ${receipt}`;
  return {
    add({ id, hash }) {
      if (!proved && provesRound(proof, hash)) proved = `round ${showId(id)}`;
    },
    mayJoinMidway: () => true,
    async finish() {
      if (!(await isSignedBy(proof.note, key)))
        return failed(`its checkpoint is not signed by ${verifierKeyText(key)}`);
      if (!proved) return failed('it does not lead from any round that was given to the signed root');
      return {
        holds: true,
        lines: [`Proof: ${proved} is entry ${proof.index} of the ${proof.size} that ${key.name} signed`],
      };
    },
  };
}
