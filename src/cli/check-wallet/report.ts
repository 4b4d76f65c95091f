import { EXIT } from '../verdict.js';
import type { Check } from './check.js';
import { CannotCheck, Fault, TOO_SLOW } from './findings.js';

/** Prints each outcome as it comes, and keeps what the verdict rests on. */
export class Report {
  private readonly passed = new Set<Check>();
  private readonly faults = new Set<string>();
  private isStopped = false;
  private isPutBack = false;

  constructor(readonly say: (line: string) => void) {}

  stop(): void {
    this.isStopped = true;
  }

  mayRun(check: Check): boolean {
    const mayRun = !this.isStopped && check.needs.every((need) => this.passed.has(need));
    if (!mayRun) this.say(`skip  ${check.rule}`);
    return mayRun;
  }

  pass(check: Check): void {
    this.passed.add(check);
    this.say(`ok    ${check.rule}`);
  }

  fail(error: unknown, check?: Check): void {
    if (error instanceof CannotCheck) return this.say(`skip  ${check?.rule}. ${error.message}`);
    if (!(error instanceof Fault)) throw error;
    const topic = error.topic ?? check?.topic ?? 'balance';
    if (this.faults.has(topic)) return this.say(`skip  ${check?.rule}`);
    this.faults.add(topic);
    this.say(`FAULT ${topic}: ${error.message}`);
    this.say(`      ${error.fix ?? check?.fix ?? 'Answer 200 with the balance.'}`);
    // A call that is still under way would move the balance during a later check.
    if (topic === TOO_SLOW) this.stop();
  }

  balance(start: number, end: number | null, hasLooseEnd: boolean): void {
    this.isPutBack = end === start;
    const mend = `It was ${start}: set it back by hand.`;
    if (end === null) this.say(`The test player's balance could not be read at the end. ${mend}`);
    else if (end !== start)
      this.say(`The test player's balance could not be put back, and is ${end}. ${mend}`);
    else this.say(`The test player's balance is ${end}, as it was.`);
    if (hasLooseEnd) this.say('A call that got no answer may still move it.');
  }

  /** Gives the exit code. */
  finish(checks: number): number {
    const { passed, faults } = this;
    this.say(
      `Checks: ${passed.size} of ${checks} passed, ${faults.size} ${faults.size === 1 ? 'fault' : 'faults'}`,
    );
    if (faults.size > 0) {
      this.say('FAILED');
      return EXIT.fails;
    }
    const holds = passed.size === checks && this.isPutBack;
    this.say(holds ? 'OK' : 'UNFINISHED');
    return holds ? EXIT.holds : EXIT.unreadable;
  }
}
