import { JSONParser } from '@streamparser/json';
import { type Bytes, decodeFile, UnreadableError } from './decode-file.js';
import { clip } from './difference.js';

const MAX_OBJECT_CHARACTERS = 1_000_000;
const LONGEST_LINE_HELD = 50_000;

/** Marks turn up in the middle where saved files were joined. */
const FILLER = /[\s,\0\x1a\uFEFF]/; // eslint-disable-line no-control-regex

/** One at the end of a piece may yet be followed by its LF. */
const LONE_CR = /\r(?=[^\n])/g;

export interface NumberedObject {
  /** Where the object starts, from 1. */
  line: number;
  value: Record<string, unknown>;
}

/** An export's lines are parsed whole, which is four times as fast as streaming through them. */
function wholeLine(line: string): NumberedObject['value'] | null {
  try {
    return line.trimEnd().endsWith('}') ? (JSON.parse(line) as NumberedObject['value']) : null;
  } catch {
    return null;
  }
}

/** Moves the breaks between pieces to the ends of lines, unless a line is very long. */
async function* inWholeLines(pieces: AsyncIterable<string>): AsyncIterable<string> {
  let rest = '';
  for await (const piece of pieces) {
    let text = rest + piece;
    if (text.includes('\r')) text = text.replace(LONE_CR, '\n');
    const end = text.lastIndexOf('\n') + 1 || (text.length > LONGEST_LINE_HELD ? text.length : 0);
    yield text.slice(0, end);
    rest = text.slice(end);
  }
  yield rest;
}

function nameOfOtherFile(start: string): string {
  if (start.startsWith('PK')) return 'a zip archive or a workbook';
  return /^"?\w+"?[,;\t]/.test(start) ? 'CSV' : 'not a JSON object';
}

/** Finds JSON objects in text that arrives in pieces: one a line, pretty-printed, or in an array. */
class JsonObjects {
  /** It only finds where an object ends. Its values lose any U+FEFF in a string, which would hide a change. */
  private readonly parser = new JSONParser({ separator: '', paths: ['$'] });
  private objectEnded = false;
  private unfinished = '';
  private line = 1;
  private inArray = false;

  constructor(private readonly advice: string) {
    this.parser.onValue = () => (this.objectEnded = true);
  }

  *read(text: string): Generator<NumberedObject> {
    let index = 0;
    while (index < text.length) {
      if (this.unfinished === '' && text[index] !== '{') {
        this.readBetweenObjects(text, index++);
        continue;
      }
      let end = this.unfinished === '' ? text.indexOf('\n', index) : -1;
      const value = end > 0 && wholeLine(text.slice(index, end));
      if (value) {
        yield { line: this.line, value };
      } else {
        end = text.indexOf('}', index) + 1 || text.length;
        if (this.completesObject(text.slice(index, end))) yield this.takeObject();
      }
      index = end;
    }
  }

  end(): void {
    if (this.unfinished !== '') throw this.unreadable(': the JSON there is cut short');
    if (this.inArray) throw this.unreadable(': the array is never closed, so the file is cut short');
  }

  private readBetweenObjects(text: string, index: number): void {
    const character = text[index];
    if (character === '\n') this.line++;
    else if (character === (this.inArray ? ']' : '[')) this.inArray = !this.inArray;
    else if (!FILLER.test(character))
      throw this.unreadable(` is ${nameOfOtherFile(text.slice(index, index + 40))}; ${this.advice}`);
  }

  private completesObject(piece: string): boolean {
    this.unfinished += piece;
    try {
      this.parser.write(piece);
    } catch (error) {
      const [cause] = (error as Error).message.split(/ (?:at chunk|in state) /);
      throw this.unreadable(` is not valid JSON, or is cut short: ${clip(cause.replace('\n', '\\n'), 80)}`);
    }
    if (!this.objectEnded && this.unfinished.length > MAX_OBJECT_CHARACTERS)
      throw this.unreadable(': the JSON there is cut short, or far too long for a round');
    return this.objectEnded;
  }

  private takeObject(): NumberedObject {
    const { line, unfinished: json } = this;
    this.line += json.match(/\n/g)?.length ?? 0;
    this.unfinished = '';
    this.objectEnded = false;
    return { line, value: JSON.parse(json) as NumberedObject['value'] };
  }

  private unreadable(problem: string): UnreadableError {
    return new UnreadableError(`line ${this.line}${problem}`);
  }
}

/** A file's objects, some at a time. `advice` is for someone who gave another kind of file. */
export async function* objectsIn(file: Bytes, advice: string): AsyncIterable<Iterable<NumberedObject>> {
  const objects = new JsonObjects(advice);
  for await (const text of inWholeLines(decodeFile(file))) yield objects.read(text);
  objects.end();
}
