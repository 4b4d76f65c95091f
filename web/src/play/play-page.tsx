import './play.css';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { Game } from './game.js';

export function PlayPage({ visitor, sessionId }: { visitor: Visitor; sessionId: string }): JSX.Element {
  const loaded = useLoaded(sessionId, async () => {
    const first = await visitor.client.getSession(sessionId);
    return { first, table: await getTable(visitor.client, first.tableId) };
  });
  return <WhenLoaded loaded={loaded}>{(game) => <Game visitor={visitor} {...game} />}</WhenLoaded>;
}
