import { type FileText, UnreadableError, ZERO_BYTES } from './decode-file.js';
import { clip } from './difference.js';

const MAX_OBJECT_CHARACTERS = 1_000_000;

/** Marks turn up in the middle where saved files were joined. */
const FILLER = /[\s,\0\x1a\uFEFF]/; // eslint-disable-line no-control-regex
const LINE_END = /\r\n?|\n/g;
const [QUOTE, BACKSLASH, OPENING_BRACE, CLOSING_BRACE] = [...'"\\{}'].map((each) => each.charCodeAt(0));

export interface NumberedObject {
  /** Where the object starts, from 1. */
  line: number;
  value: Record<string, unknown>;
}

/** Only words a refusal. */
function nameOfOtherFile(start: string): string {
  if (/^"?\w+"?[,;\t]/.test(start)) return 'CSV';
  return /[^\P{Cc}\s]/u.test(start)
    ? 'not text: a zip archive, a workbook or the like, which must be unpacked first'
    : 'not a JSON object';
}

/** Cuts text into JSON objects at their closing braces: one a line, pretty-printed, or in an array. */
class JsonObjects {
  private unfinished = '';
  private depth = 0;
  private inString = false;
  private escaped = false;
  private inArray = false;
  private afterCr = false;
  private line = 1;

  constructor(private readonly advice: string) {}

  *read(text: string): Generator<NumberedObject> {
    let index = 0;
    while (index < text.length) {
      if (this.depth === 0 && text[index] !== '{') {
        this.readBetweenObjects(text, index++);
        continue;
      }
      const end = this.endOfObject(text, index);
      this.unfinished += text.slice(index, end);
      index = end;
      if (this.depth === 0) yield this.takeObject();
      else if (this.unfinished.length > MAX_OBJECT_CHARACTERS)
        throw this.unreadable(': the JSON there is cut short, or far too long for a round');
    }
  }

  end(): void {
    if (this.depth > 0) throw this.unreadable(': the JSON there is cut short');
    if (this.inArray) throw this.unreadable(': the array is never closed, so the file is cut short');
  }

  private readBetweenObjects(text: string, index: number): void {
    const character = text[index];
    if (character === '\r' || (character === '\n' && !this.afterCr)) this.line++;
    else if (character === (this.inArray ? ']' : '[')) this.inArray = !this.inArray;
    else if (!FILLER.test(character))
      throw this.unreadable(` is ${nameOfOtherFile(text.slice(index, index + 40))}; ${this.advice}`);
    this.afterCr = character === '\r';
  }

  /** The index after the object's last brace, or the end of this piece. */
  private endOfObject(text: string, index: number): number {
    let { depth, inString, escaped } = this;
    do {
      const code = text.charCodeAt(index++);
      if (escaped) escaped = false;
      else if (code === QUOTE) inString = !inString;
      else if (inString) escaped = code === BACKSLASH;
      else if (code === OPENING_BRACE) depth++;
      else if (code === CLOSING_BRACE) depth--;
    } while (depth > 0 && index < text.length);
    [this.depth, this.inString, this.escaped] = [depth, inString, escaped];
    return index;
  }

  private takeObject(): NumberedObject {
    const object = { line: this.line, value: this.parse() };
    this.line += this.unfinished.match(LINE_END)?.length ?? 0;
    this.unfinished = '';
    this.afterCr = false;
    return object;
  }

  private parse(): NumberedObject['value'] {
    try {
      return JSON.parse(this.unfinished) as NumberedObject['value'];
    } catch (error) {
      throw this.unreadable(` is not valid JSON, or is cut short: ${clip((error as Error).message, 80)}`);
    }
  }

  private unreadable(problem: string): UnreadableError {
    return new UnreadableError(
      `line ${this.line}${this.unfinished.includes('\0') ? ` ${ZERO_BYTES}` : problem}`,
    );
  }
}

/** A file's objects, some at a time. `advice` is for someone who gave another kind of file. */
export async function* objectsIn(file: FileText, advice: string): AsyncIterable<Iterable<NumberedObject>> {
  const objects = new JsonObjects(advice);
  for await (const text of file) yield objects.read(text);
  objects.end();
}
