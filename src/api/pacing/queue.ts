/** Runs work one piece at a time, in the order in which it came. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  private length = 0;

  get isEmpty(): boolean {
    return this.length === 0;
  }

  run<Result>(work: () => Promise<Result>): Promise<Result> {
    this.length++;
    const result = this.last.then(work).finally(() => this.length--);
    this.last = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }
}
