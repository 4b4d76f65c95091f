import type { JSX } from 'preact';
import { privateSession } from '../lobby/private-session.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { launch } from './visitor.js';

/** Where an operator's link arrives. It signs the player in, and leaves no code in the browser's history. */
export function LaunchPage({ code }: { code: string }): JSX.Element {
  const launched = useLoaded(code, async () => {
    const { client, tableId } = await launch(code);
    // If the table cannot be opened, the lobby tells why when the player tries.
    const session = tableId && (await privateSession(client, tableId).catch(() => null));
    location.replace(session ? `#/play/${session.id}` : '#/');
    return null;
  });
  return <WhenLoaded loaded={launched}>{() => null}</WhenLoaded>;
}
