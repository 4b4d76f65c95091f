/** One value in the browser's storage. A page embedded in another site may be denied that, and then keeps it in memory. */
export class Kept {
  private inMemory: string | null = null;

  constructor(
    private readonly area: 'localStorage' | 'sessionStorage',
    private readonly name: string,
  ) {}

  /** Whether a reload will find the value. */
  get lasts(): boolean {
    return this.inMemory === null;
  }

  get(): string | null {
    try {
      return window[this.area].getItem(this.name);
    } catch {
      return this.inMemory;
    }
  }

  set(value: string | null): void {
    try {
      if (value === null) window[this.area].removeItem(this.name);
      else window[this.area].setItem(this.name, value);
    } catch {
      this.inMemory = value;
    }
  }
}
