import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';

/**
 * One kept-alive connection, one request at a time. The load shares the machine with what it measures,
 * and `node:http` would spend as much CPU on a request as the floor does.
 */
export class Connection {
  #headers;
  #socket = null;
  #text = '';
  #waiting = null;

  /** `headers` go with every request. */
  constructor(url, headers = {}) {
    this.url = new URL(url);
    this.#headers = Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
  }

  /** Gives the reply's status and text. Every request has a new idempotency key. */
  send(token, method, path, body) {
    const json = body ? JSON.stringify(body) : '';
    this.#socket ??= this.#open();
    this.#socket.write(
      `${method} ${path} HTTP/1.1\r\nhost: ${this.url.host}\r\nauthorization: Bearer ${token}\r\n${this.#headers}` +
        `idempotency-key: ${randomUUID()}\r\ncontent-type: application/json\r\ncontent-length: ${json.length}\r\n\r\n${json}`,
    );
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  async must(...request) {
    const { status, text } = await this.send(...request);
    if (status >= 300) throw new Error(text);
    return JSON.parse(text);
  }

  /** By a reset, which frees the port at once. */
  close() {
    this.#socket?.resetAndDestroy();
  }

  #open() {
    let cause;
    return connect({ host: this.url.hostname, port: this.url.port, noDelay: true })
      .setEncoding('latin1')
      .on('data', (text) => this.#read(text))
      .on('error', (error) => (cause = error))
      .on('close', () => {
        this.#socket = null;
        this.#text = '';
        this.#waiting?.reject(new Error('the connection closed', { cause }));
      });
  }

  #read(more) {
    const text = (this.#text += more);
    const head = text.indexOf('\r\n\r\n');
    if (head < 0 || text.length < head + 4 + Number(/content-length: (\d+)/i.exec(text)[1])) return;
    this.#text = '';
    this.#waiting.resolve({ status: Number(text.slice(9, 12)), text: text.slice(head + 4) });
  }
}
