import type { Table, Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Visitor } from '../../account/visitor.js';
import { type Fact, Facts } from '../../shell/facts.js';
import { WhenLoaded } from '../../shell/notice.js';
import { getTable } from '../../shell/service.js';
import { useRefreshed } from '../../shell/use-loaded.js';
import { Prizes } from '../../tournaments/prizes.js';
import { getTournament, REFRESH_MS } from '../../tournaments/requests.js';
import { isOpen, stageOf } from '../../tournaments/stage.js';
import { Standings } from '../../tournaments/standings.js';
import { Money } from '../../words/money.js';
import { numberText, utcTime } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { at, useDesk } from '../desk.js';
import { chipsText } from '../forms/chips-choice.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';
import { playerLink } from '../links.js';
import { Panel } from '../listing.js';
import { Invited } from './invited.js';
import { STAGE_NAMES } from './stage-names.js';

function Cancel({ tournament }: { tournament: Tournament }): JSX.Element | null {
  const { id, name, hasBets, entrants } = tournament;
  const { can } = useDesk();
  if (!isOpen(tournament) || !can('tables', 'transfers')) return null;
  if (hasBets)
    return (
      <p class="quiet">
        It cannot be cancelled, because the first bet has been placed. A house that could cancel now could
        pick its winners.
      </p>
    );
  return (
    <JobButton
      verb="Cancel the tournament"
      about="This works only until the first bet."
      confirm={() => `Cancel ${name} for good, and refund every fee? It has ${countOf(entrants, 'entrant')}.`}
      request={(query) => write('delete', '/v1/tournaments/{id}', { params: { ...at(id), query } })}
    />
  );
}

function Terms({ tournament, table }: { tournament: Tournament; table: Table }): JSX.Element {
  const { status, entrants, maxEntrants, invited } = tournament;
  const money = new Money(tournament);
  const facts: Fact[] = [
    ['State', <strong>{STAGE_NAMES[stageOf(tournament)]}</strong>],
    ['Table', `${table.name}${table.paused ? ', which is paused' : ''}`],
    ['Starts', utcTime(tournament.startsAt)],
    ['Ends', utcTime(tournament.endsAt)],
    ['Rounds', numberText(tournament.rounds)],
    ['Starting chips', numberText(tournament.startingChips)],
    ['Fees and prizes in', chipsText(tournament)],
    ['Brand', tournament.brand ?? 'Every brand'],
    ['Entry fee', money.text(tournament.entryFee)],
    ['Added prize', money.text(tournament.addedPrize)],
    ['Entrants', `${numberText(entrants)}${maxEntrants ? ` of ${numberText(maxEntrants)}` : ''}`],
    ['Pool', status === 'cancelled' ? 'Refunded' : money.text(tournament.pool)],
  ];
  return (
    <Panel title="Terms">
      <Facts facts={facts} />
      {invited && <Invited ids={invited} />}
      <Cancel tournament={tournament} />
    </Panel>
  );
}

export function TournamentRecord({
  query,
  visitor,
}: {
  query: URLSearchParams;
  visitor: Visitor;
}): JSX.Element {
  const { client, revision } = useDesk();
  const loaded = useRefreshed('tournament', REFRESH_MS, async () => {
    const tournament = await getTournament(client, query.get('id') || 'none');
    return { tournament, table: await getTable(client, tournament.tableId) };
  });
  useEffect(() => {
    if (loaded.value) loaded.reload();
  }, [revision]);
  return (
    <WhenLoaded loaded={loaded}>
      {({ tournament, table }) => (
        <div class="tournaments stack">
          <h1>{tournament.name}</h1>
          <div class="columns">
            <Terms tournament={tournament} table={table} />
            {tournament.status !== 'cancelled' && (
              <>
                <Standings key={revision} visitor={visitor} tournament={tournament} linkTo={playerLink} />
                <Prizes tournament={tournament} />
              </>
            )}
          </div>
        </div>
      )}
    </WhenLoaded>
  );
}
