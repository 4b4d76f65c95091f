import type { Change } from './change.js';

/** The wallets that a change must lock. */
export function walletsOf({ entries = [], newSession }: Change): string[] {
  const ids = entries.map((entry) => entry.playerId);
  // The owner's lock makes the count of open sessions exact.
  if (newSession) ids.push(newSession.ownerId);
  return ids;
}

const arrayLiteral = (items: (string | number)[]): string => `{${items.join()}}`;

/** Lays changes out as the arguments of `commit_commands`: see the migration. */
export function packBatch(changes: Change[]): { batch: string; documents: string } {
  const parts: Record<string, object[]> = {};
  const documents: string[] = [];
  // A round's record is often its reply's too, and is then sent once.
  const line = (json: string): number =>
    json === documents.at(-1) ? documents.length : documents.push(json);

  changes.forEach((change, n) => {
    const add = (part: string, row: object | undefined, overrides?: object): void => {
      if (row) (parts[part] ??= []).push(Object.assign({ n }, row, overrides));
    };
    const { at, newSession, session, newRound, round, key } = change;
    add('newPlayers', change.newPlayer, { createdAt: at });
    if (newSession) add('newSessions', newSession, { state: line(newSession.state) });
    if (session) add('sessions', session, { at, state: line(session.state) });
    if (newRound) add('newRounds', newRound, { record: line(newRound.record) });
    if (round) add('rounds', round, { record: line(round.record) });
    add('roundPlayers', change.roundPlayer);
    add('sessionPlayers', change.sessionPlayer);
    add('seeds', change.seed);
    for (const entry of change.entries ?? []) add('entries', entry, { at });
    add('operatorLog', change.operatorLog);
    add('replies', key ?? {}, {
      walletId: change.walletId,
      record: key?.record && line(key.record),
      draft: key && line(key.draft),
    });
  });

  const batch = {
    earliest: changes.reduce((earliest, { at }) => (at < earliest ? at : earliest), changes[0].at),
    sessionIds: arrayLiteral(changes.flatMap((change) => change.session?.id ?? [])),
    walletIds: arrayLiteral(changes.flatMap(walletsOf)),
    unversioned: arrayLiteral(changes.flatMap((change, n) => (change.session ? [] : n))),
    ...parts,
  };
  return { batch: JSON.stringify(batch), documents: documents.join('\n') };
}
