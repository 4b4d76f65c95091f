import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { WhenLoaded } from '../../shell/notice.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { countOf } from '../count-of.js';
import { useDesk } from '../desk.js';
import { playerLink } from '../links.js';
import { lookUp } from '../log/subjects.js';

function Names({ ids }: { ids: string[] }): JSX.Element {
  const { client } = useDesk();
  const subjects = useLoaded('invited', () => lookUp(client, ids));
  return (
    <WhenLoaded loaded={subjects}>
      {({ nameOf }) => (
        <ol class="invited">
          {ids.map((id) => (
            <li key={id}>
              <a href={playerLink(id)}>{nameOf(id) ?? 'Erased player'}</a>
            </li>
          ))}
        </ol>
      )}
    </WhenLoaded>
  );
}

/** A long list takes several requests, so its names are fetched only when it is opened. */
export function Invited({ ids }: { ids: string[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Only for {countOf(ids.length, 'invited player')}</summary>
      {isOpen && <Names ids={ids} />}
    </details>
  );
}
