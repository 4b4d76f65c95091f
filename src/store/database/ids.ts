import { v7 } from 'uuid';

export const UUID_PATTERN = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const UUID = new RegExp(`^${UUID_PATTERN}$`);

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** A UUID that sorts by the time it was made. */
export function newId(): string {
  return v7();
}
