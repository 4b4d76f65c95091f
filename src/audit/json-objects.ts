import { UnreadableError } from './decode-file.js';

export const MAX_OBJECT_CHARACTERS = 1_000_000;
export const NEEDED_EXPORT = 'verify needs the NDJSON export of rounds: GET /v1/rounds/export?format=ndjson';

const [OPEN, CLOSE, QUOTE, BACKSLASH, NEWLINE] = [...'{}"\\\n'].map((character) => character.charCodeAt(0));
/** Marks turn up in the middle where saved files were joined. */
const FILLER = /[\s,\0\x1a\uFEFF]/; // eslint-disable-line no-control-regex

export interface NumberedObject {
  /** Where the object starts, from 1. */
  line: number;
  value: Record<string, unknown>;
}

/** Finds JSON objects in text that arrives in pieces: one a line, pretty-printed, or in an array. */
export class JsonObjects {
  private line = 1;
  private startLine = 1;
  private depth = 0;
  private inString = false;
  private escaped = false;
  private inArray = false;
  private unfinished = '';

  *read(text: string): Generator<NumberedObject> {
    let start = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === NEWLINE) {
        if (this.inString) throw this.cutShort();
        this.line++;
      } else if (this.inString) {
        this.inString = this.escaped || code !== QUOTE;
        this.escaped = !this.escaped && code === BACKSLASH;
      } else if (code === OPEN) {
        if (this.depth++ === 0) [start, this.startLine] = [index, this.line];
      } else if (this.depth === 0) {
        this.readBetweenObjects(text, index);
      } else if (code === QUOTE) {
        this.inString = true;
      } else if (code === CLOSE && --this.depth === 0) {
        yield this.parse(this.unfinished + text.slice(start, index + 1));
        this.unfinished = '';
      }
    }
    if (this.depth > 0) this.unfinished += text.slice(start);
    if (this.unfinished.length > MAX_OBJECT_CHARACTERS) {
      throw new UnreadableError(
        `line ${this.startLine}: the JSON there is cut short, or far too long for a round`,
      );
    }
  }

  end(): void {
    if (this.depth > 0) throw this.cutShort();
    if (this.inArray)
      throw new UnreadableError(`line ${this.line}: the array is never closed, so the file is cut short`);
  }

  private readBetweenObjects(text: string, index: number): void {
    const character = text[index];
    if (character === (this.inArray ? ']' : '[')) this.inArray = !this.inArray;
    else if (!FILLER.test(character)) {
      const looksLikeCsv = /^"?\w+"?[,;\t]/.test(text.slice(index, index + 40));
      throw new UnreadableError(
        `line ${this.line} is ${looksLikeCsv ? 'CSV' : 'not a JSON object'}; ${NEEDED_EXPORT}`,
      );
    }
  }

  private parse(json: string): NumberedObject {
    try {
      return { line: this.startLine, value: JSON.parse(json) as NumberedObject['value'] };
    } catch (error) {
      throw new UnreadableError(`line ${this.startLine} is not valid JSON: ${(error as Error).message}`);
    }
  }

  private cutShort(): UnreadableError {
    return new UnreadableError(`line ${this.startLine}: the JSON there is cut short`);
  }
}
