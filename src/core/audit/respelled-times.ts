import { show } from './difference.js';
import { type ExportedRound, hashRound } from './receipt.js';

/** Explains a wrong hash by times that a tool has written its own way, or gives null if there are none. */
export function explainRespelledTimes(round: ExportedRound): string | null {
  let example: string | undefined;
  const asExported = <Time extends string | null>(time: Time): Time | string => {
    if (time === null || time === undefined) return time;
    const exported = new Date(time).toJSON() as string | null;
    if (exported !== time) example ??= show(time);
    return exported ?? time;
  };
  const restored = {
    ...round,
    startedAt: asExported(round.startedAt),
    settledAt: asExported(round.settledAt),
    shoe: { ...round.shoe, committedAt: asExported(round.shoe.committedAt) },
    events: round.events.map((event) => ({ ...event, at: asExported(event.at) })),
  };
  if (example === undefined) return null;
  const cause =
    hashRound(restored) === round.hash
      ? 'only the spelling of the times has changed'
      : 'it seems that a tool has respelled the times';
  return `expected times written as YYYY-MM-DDThh:mm:ss.sssZ, found ${example}: ${cause}, so verify the file as it was exported`;
}
