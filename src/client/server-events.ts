export interface ServerEvent {
  name: string;
  data: string;
}

/** Parses Server-Sent Events from text that arrives in pieces. */
export class ServerEvents {
  private unfinished = '';
  private name = '';
  private data: string[] = [];

  *read(text: string): Generator<ServerEvent> {
    const lines = (this.unfinished + text).split(/\r?\n/);
    this.unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const [, field, value] = /^(event|data): ?(.*)$/s.exec(line) ?? [];
      if (field === 'event') this.name = value;
      else if (field === 'data') this.data.push(value);
      else if (line === '') {
        if (this.data.length > 0) yield { name: this.name, data: this.data.join('\n') };
        this.name = '';
        this.data = [];
      }
    }
  }
}
