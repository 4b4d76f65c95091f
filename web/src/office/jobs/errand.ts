import { type BlackjackClient, isProblem } from 'blackjack-service/client';
import { randomHex } from '../../../../src/client/random-hex.js';
import { serviceTime } from '../../shell/service.js';
import {
  type Intent,
  isRecent,
  isSafeToResend,
  keep,
  resolve,
  unconfirmed,
  unconfirmedUnder,
} from './intents.js';
import { hasLapsed } from './lapses.js';
import {
  type Answer,
  haveOneTarget,
  isIdentical,
  isTransfer,
  meanTheSame,
  send,
  type Write,
} from './write.js';

export interface Result {
  answer: Answer;
  /** The unconfirmed intent that the request was taken for, and so the one that `answer` answers. */
  takenFor?: Intent;
  /** The answer to an unconfirmed intent that only looked like this one. */
  earlier?: Answer;
}

const isRefusal = (error: unknown): boolean => isProblem(error) && error.status < 500;

/** Such a refusal comes after the key was looked up and not found, so no attempt under it had gone through. */
const showsKeyUnused = (error: unknown): boolean =>
  isRefusal(error) &&
  isProblem(error) &&
  [404, 409, 422].includes(error.status) &&
  error.code !== 'idempotency-key-reused';

const addsReference = ({ body }: Write, { writes }: Intent): boolean =>
  !!body?.reference && !writes.some((sent) => sent.body?.reference === body.reference);

/** Call it when the outcome is on show. A reply that comes after its dialog has gone tells nobody anything. */
export function markSeen({ answer, earlier }: Result): void {
  resolve(answer.key);
  if (earlier) resolve(earlier.key);
}

/**
 * Sends the writes of one dialog. Each is stored with its key before it leaves, and stays so until its outcome
 * is on show, or the service has refused it.
 */
export class Errand {
  /** Once an attempt is in doubt, every further one from this dialog has its key. */
  private key: string | undefined;
  /** What this dialog sent with no answer. Another tab may settle it, but the form is none the wiser. */
  private readonly unanswered: Write[] = [];

  constructor(
    private readonly client: BlackjackClient,
    private readonly origin: Pick<Intent, 'title' | 'by'>,
    resumed?: Intent,
  ) {
    this.key = resumed?.key;
  }

  /** The unconfirmed intents of the same kind, on the same subject. */
  related(write: Write): Intent[] {
    return unconfirmed().filter(({ writes }) => haveOneTarget(writes[0], write));
  }

  /**
   * Leaves out what the form opened with, as to send it could undo a colleague's change. A field that an
   * unconfirmed write named may hold either value, so it is always sent.
   */
  changesIn(write: Write, opened: object): Write {
    const inDoubt = [...this.unanswered, ...this.related(write).flatMap(({ writes }) => writes)];
    const { reason, ...typed } = write.body ?? {};
    const changes = Object.entries(typed).filter(
      ([name, value]) =>
        value !== (opened[name as keyof object] ?? null) || inDoubt.some(({ body = {} }) => name in body),
    );
    if (changes.length === 0) throw new Error('Nothing was changed.');
    return { ...write, body: { ...Object.fromEntries(changes), reason } };
  }

  /** The unconfirmed intent that this request would be a further attempt at. A colleague's never is. */
  intentBehind(write: Write): Intent | undefined {
    if (this.key) return unconfirmedUnder(this.key);
    const alike = this.related(write).filter(
      (intent) =>
        intent.by === this.origin.by &&
        isSafeToResend(intent) &&
        intent.writes.some((sent) => meanTheSame(sent, write)),
    );
    return alike.findLast((intent) => !addsReference(write, intent)) ?? alike.at(-1);
  }

  /** The unconfirmed transfer that this one may or may not repeat. Only its sender can say. */
  lookalikeOf(write: Write): Intent | undefined {
    const intent = isTransfer(write) ? this.intentBehind(write) : undefined;
    return intent && (addsReference(write, intent) || !isRecent(intent)) ? intent : undefined;
  }

  /** Makes what follows a further attempt at the intent with this key. */
  resume(key: string): void {
    this.key = key;
  }

  async carryOut(write: Write): Promise<Result> {
    const isOwnRetry = this.key !== undefined;
    const takenFor = this.intentBehind(write);
    this.key ??= takenFor?.key ?? randomHex();
    const answer = await this.attempt(this.key, write);
    const isSameRetry = isOwnRetry && meanTheSame(answer.write, write);
    if (takenFor && answer.replayed && !isSameRetry && (await hasLapsed(this.client, answer)))
      return { ...(await this.carryOutAnew(write)), earlier: answer };
    return { answer, takenFor };
  }

  /** As an intent of its own, whatever it looks like. */
  async carryOutAnew(write: Write): Promise<Result> {
    this.key = randomHex();
    return { answer: await this.attempt(this.key, write) };
  }

  private async attempt(key: string, write: Write): Promise<Answer> {
    const at = new Date(serviceTime()).toISOString();
    const intent = unconfirmedUnder(key) ?? { ...this.origin, key, at, address: location.hash, writes: [] };
    if (intent.writes.length > 0 && !isSafeToResend(intent))
      throw new Error(
        'The first attempt is too old to repeat safely. Look in the log for whether it was done.',
      );
    const others = intent.writes.filter((sent) => !isIdentical(sent, write));
    keep({ ...intent, writes: [...others, write] });
    try {
      return await this.sendUntilKnown(key, write, others);
    } catch (error) {
      if (showsKeyUnused(error)) resolve(key);
      else if (isRefusal(error)) keep(intent);
      else this.unanswered.push(write);
      if (!unconfirmedUnder(key) && !isProblem(error, 'idempotency-key-reused')) this.key = undefined;
      throw error;
    }
  }

  /** A key that is taken shows that another form went through. Sending those can then only fetch its reply. */
  private async sendUntilKnown(key: string, write: Write, others: Write[]): Promise<Answer> {
    try {
      return await send(this.client, key, write);
    } catch (error) {
      if (!isProblem(error, 'idempotency-key-reused') || others.length === 0) throw error;
      return this.sendUntilKnown(key, others[0], others.slice(1));
    }
  }
}
