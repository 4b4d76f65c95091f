export interface Report {
  progress(text: string): void;
  say(line: string): void;
  fault(message: string): void;
  isClean(): boolean;
}
