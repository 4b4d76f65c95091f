export interface Report {
  progress(text: string): void;
  say(line: string): void;
  fault(message: string): void;
  isClean(): boolean;
}

/** A fault after which the entries cannot be judged. */
export class FinalFault extends Error {}
