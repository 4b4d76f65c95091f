import { type BlackjackClient, dataOf, type Round } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Tags } from '../../../src/core/analysis/counting/systems.js';
import { PlayingCard } from '../cards/playing-card.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { countText } from './count-text.js';
import { cardsOf, tagOf } from './count.js';

const MOST_ROUNDS = 50;

interface CountedCardsProps {
  client: BlackjackClient;
  tags: Tags;
  /** The round that the question followed, and the running count after it. */
  last: Round;
  running: number;
  /** The number of the round that the question before it followed. */
  since: number;
}

/** From the history, so none is missed that was dealt before a reload or in another tab. The newest is first. */
async function roundsCounted({ client, last, since }: CountedCardsProps): Promise<Round[]> {
  const query = { sessionId: last.sessionId, limit: Math.min(last.number - since, MOST_ROUNDS) };
  const { data } = await dataOf(client.api.GET('/v1/rounds', { params: { query } }));
  const rounds = [last, ...data.filter(({ number }) => number < last.number && number > since)];
  // Chosen cards are not the shoe's, so its count cannot be followed back through them.
  const end = rounds.findIndex(({ shoe, stacked }) => stacked || shoe.number !== last.shoe.number);
  return end < 0 ? rounds : rounds.slice(0, end);
}

function Steps({ rounds, tags, running }: CountedCardsProps & { rounds: Round[] }): JSX.Element {
  const countBefore = (later: Round[]): string =>
    countText(later.flatMap(cardsOf).reduce((count, card) => count - tagOf(card, tags), running));
  const steps = rounds.map((round, index) => (
    <li key={round.id}>
      <ul class="counted-cards">
        {cardsOf(round).map((card, place) => (
          <li key={place}>
            <PlayingCard card={card} />
            {countText(tagOf(card, tags))}
          </li>
        ))}
      </ul>
      {t('trainer.afterRound', { round: round.number, count: countBefore(rounds.slice(0, index)) })}
    </li>
  ));
  return (
    <>
      <p>
        {t('trainer.before', { shuffled: rounds.at(-1)?.shoe.firstCard === 0, count: countBefore(rounds) })}
      </p>
      <ol class="counted-rounds">{steps.reverse()}</ol>
    </>
  );
}

/** The cards since the last question or the shuffle, each with its tag. */
export function CountedCards(props: CountedCardsProps): JSX.Element {
  const loaded = useLoaded(props.last.id, () => roundsCounted(props));
  return <WhenLoaded loaded={loaded}>{(rounds) => <Steps {...props} rounds={rounds} />}</WhenLoaded>;
}
