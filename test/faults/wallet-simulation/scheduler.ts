import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

const realTurn = timers.setImmediate;
/** Comes when no promise has anything left to do, and before any timer or I/O of the process. */
const promisesSettled = () => new Promise((resolve) => process.nextTick(resolve));

/**
 * Simulated time. One event happens at a time, and runs until all that it set going waits for another. Meanwhile
 * the process's timers, its clock and `Math.random` are this scheduler's, so the service needs to know nothing of it.
 */
export class Scheduler {
  now = 0;
  #dice;
  #events = [];
  #current;

  constructor(dice) {
    this.#dice = dice;
  }

  /** Events of the same moment come in any order. Those of a `replica` that has died never come. */
  after(ms, action, replica) {
    return this.#add(ms, { action, replica, rank: this.#dice.fraction() });
  }

  /** Real I/O, for which all else waits. It takes no simulated time. */
  outside(ms, work) {
    this.#add(ms, { work, rank: this.#dice.fraction() });
  }

  sleep = (ms) => new Promise((resolve) => this.after(ms, resolve));

  cancel(event) {
    this.#events = this.#events.filter((other) => other !== event);
  }

  /** Until nothing is left to happen. */
  async run() {
    const restore = this.#takeOver();
    try {
      await realTurn();
      for (let event; (event = this.#events.shift());) {
        if (event.replica?.dead) continue;
        this.now = event.time;
        await (event.work ? event.work().then(() => realTurn()) : this.#happen(event));
      }
    } finally {
      this.#current = undefined;
      restore();
    }
  }

  async #happen(event) {
    this.#current = event;
    event.action();
    await promisesSettled();
    this.#current = undefined;
  }

  #add(ms, event) {
    event.time = this.now + Math.ceil(ms);
    this.#events.push(event);
    this.#events.sort((a, b) => a.time - b.time || a.rank - b.rank);
    return event;
  }

  /** A timer belongs to the replica that set it. */
  #timer(action, ms = 0, ...values) {
    const event = { action: () => action(...values), replica: this.#current.replica, rank: 0 };
    return this.#add(ms, Object.assign(event, { unref: () => event }));
  }

  #takeOver() {
    const wait = (ms, value) => new Promise((resolve) => this.#timer(resolve, ms, value));
    const replaced = [
      [globalThis, 'setTimeout', (...values) => this.#timer(...values)],
      [globalThis, 'clearTimeout', (event) => this.cancel(event)],
      [globalThis, 'setImmediate', (action) => this.#timer(action)],
      [timers, 'setTimeout', wait],
      [timers, 'setImmediate', (value) => wait(0, value)],
      [performance, 'now', () => this.now],
      [Math, 'random', this.#dice.fraction],
    ].map(([owner, name, simulated]) => {
      const real = owner[name];
      owner[name] = (...values) => (this.#current ? simulated(...values) : real.apply(owner, values));
      return () => (owner[name] = real);
    });
    syncBuiltinESMExports();
    return () => {
      for (const putBack of replaced) putBack();
      syncBuiltinESMExports();
    };
  }
}
