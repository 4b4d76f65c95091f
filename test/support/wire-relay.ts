// A relay that reads PostgreSQL's wire protocol, so that it can stall or cut a connection at a chosen message.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const MESSAGE_NAMES = {
  client: { Q: 'Query', P: 'Parse', B: 'Bind', D: 'Describe', E: 'Execute', H: 'Flush', S: 'Sync' },
  server: {
    1: 'ParseComplete',
    2: 'BindComplete',
    T: 'RowDescription',
    n: 'NoData',
    D: 'DataRow',
    C: 'CommandComplete',
    Z: 'ReadyForQuery',
  },
};

/** What goes ahead of every statement, and so tells none from another. */
const PREFACE = /^(SET transaction_|SELECT \S+\.begin_statement\(\))|'isStandby'/;

/** Calls back with each whole message. A client's first has no type, and its length comes one byte earlier. */
function onMessages(socket, sender, receive) {
  let pending = Buffer.alloc(0);
  let lengthAt = sender === 'client' ? 0 : 1;
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= lengthAt + 4) {
      const size = lengthAt + pending.readInt32BE(lengthAt);
      if (pending.length < size) return;
      const letter = pending.toString('latin1', 0, lengthAt);
      receive(MESSAGE_NAMES[sender][letter] ?? letter, pending.subarray(0, size));
      pending = pending.subarray(size);
      lengthAt = 1;
    }
  });
}

/** One relayed connection. It shows each message of a statement to `inspect` before passing it on. */
class Link {
  #prepared = new Map();
  /** The statement that has been sent and not yet wholly answered. */
  #statement = null;
  /** What a stall is keeping back, a hang-up included: a network delivers late what was sent before it. */
  #held = null;

  constructor(client, server, inspect) {
    this.sockets = [client, server];
    for (const [sender, from, to] of [
      ['client', client, server],
      ['server', server, client],
    ]) {
      from.setNoDelay().on('error', () => {});
      from.on('close', () => this.#pass(() => to.end()));
      onMessages(from, sender, (name, bytes) => {
        this.#statement ??= this.#statementIn(name, bytes);
        if (this.#statement) inspect(this, this.#statement, sender, name);
        if (name === 'ReadyForQuery') this.#statement = null;
        this.#pass(() => to.writable && to.write(bytes));
      });
    }
  }

  /** Whether the server has dealt with all that it was sent. */
  get isQuiet() {
    return this.#statement === null || this.sockets[1].closed;
  }

  cut() {
    for (const socket of this.sockets) socket.end();
  }

  stall() {
    this.#held = [];
  }

  resume() {
    for (const deliver of this.#held ?? []) deliver();
    this.#held = null;
  }

  #pass(deliver) {
    if (this.#held) this.#held.push(deliver);
    else deliver();
  }

  #statementIn(name, bytes) {
    if (!['Query', 'Parse', 'Bind'].includes(name)) return null;
    const [first, second] = bytes.toString('utf8', 5).split('\0');
    if (name === 'Parse') this.#prepared.set(first, second);
    const sql = { Query: first, Parse: second, Bind: this.#prepared.get(second) }[name];
    if (PREFACE.test(sql)) return null;
    // A statement is the same one however long its lists of parameters are.
    return {
      sql: sql
        .replace(/\$\d+(,\s*\$\d+)*/g, '?')
        .replace(/\s+/g, ' ')
        .trim(),
    };
  }
}

/** Relays to a port on loopback. Its clients must not ask for TLS. */
export async function wireRelay(port) {
  const links = [];
  let inspect = () => {};
  const server = createServer((client) => {
    links.push(new Link(client, connect(port, '127.0.0.1'), (...message) => inspect(...message)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    port: server.address().port,

    /**
     * Gives the messages that pass during `work`. The `id` of one is the same in every run that sends the same
     * statements, whatever else comes between them. `onMessage` may stall or cut the message's link.
     */
    async watch(work, onMessage = () => {}) {
      const messages = [];
      const runs = new Map();
      inspect = (link, statement, sender, name) => {
        // The late end of a statement from before, such as one that was stalled, is no run of this work.
        if (sender === 'server' && !runs.has(statement)) return;
        const { sql } = statement;
        const earlier = messages.filter((message) => message.sql === sql);
        if (!runs.has(statement)) runs.set(statement, (earlier.at(-1)?.run ?? 0) + 1);
        const run = runs.get(statement);
        const before = earlier.filter((message) => message.run === run && message.sender === sender);
        const id = `${name} ${before.filter((message) => message.name === name).length + 1} in run ${run} of: ${sql}`;
        messages.push({ id, sql, run, sender, name, isFirst: before.length === 0 });
        onMessage(id, link);
      };
      await work().finally(() => (inspect = () => {}));
      return messages;
    },

    close() {
      server.close();
      for (const socket of links.flatMap(({ sockets }) => sockets)) socket.destroy();
    },
  };
}
