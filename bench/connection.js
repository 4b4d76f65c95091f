import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';

/** One kept-alive connection through `node:http`. Every request has a new idempotency key. */
export class Connection {
  #agent = new Agent({ keepAlive: true });

  constructor(url) {
    this.url = new URL(url);
  }

  /** Gives the reply's status and text. */
  send(token, method, path, body) {
    const json = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${token}`,
      'idempotency-key': randomUUID(),
      'content-type': 'application/json',
      'content-length': json.length,
    };
    return this.exchange(method, path, headers, json);
  }

  async must(...sent) {
    const { status, text } = await this.send(...sent);
    if (status >= 300) throw new Error(text);
    return JSON.parse(text);
  }

  exchange(method, path, headers, json) {
    const { hostname, port } = this.url;
    return new Promise((resolve, reject) => {
      const sent = request({ hostname, port, method, path, headers, agent: this.#agent }, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (more) => (text += more));
        response.on('end', () => resolve({ status: response.statusCode, text }));
      });
      sent.on('error', reject).end(json);
    });
  }
}

/** The same on a bare socket. It takes much less of the CPU that it shares with what it measures. */
export class BareConnection extends Connection {
  #socket = null;
  #text = '';
  #waiting = null;

  exchange(method, path, headers, json) {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    this.#socket ??= this.#open();
    this.#socket.write(
      `${method} ${path} HTTP/1.1\r\nhost: ${this.url.host}\r\n${lines.join('')}\r\n${json}`,
    );
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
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
