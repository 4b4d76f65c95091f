/** Background work on many things at once, each at its own pace, and never twice at once on the same thing. */
export class KeyedJobs {
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly work: (id: string) => Promise<void>,
    private readonly onFailure: (id: string, error: unknown) => void,
  ) {}

  start(id: string): void {
    if (this.underWay.has(id)) return;
    const job = this.work(id)
      .catch((error: unknown) => this.onFailure(id, error))
      .finally(() => this.underWay.delete(id));
    this.underWay.set(id, job);
  }

  async finish(): Promise<void> {
    await Promise.all(this.underWay.values());
  }
}
