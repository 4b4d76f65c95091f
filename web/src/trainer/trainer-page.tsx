import './trainer.css';
import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable, listTables, unlessMissing } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { Lesson } from './lesson.js';
import { Setup } from './setup.js';
import { type Choices, type Training, useTraining } from './training.js';

function Titled({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="stack trainer">
      <h1>{t('trainer.title')}</h1>
      {children}
    </div>
  );
}

async function gameOf(
  client: BlackjackClient,
  training: Training,
): Promise<{ first: Session; table: Table } | null> {
  const first = await client.getSession(training.sessionId).catch(unlessMissing);
  return first?.status === 'open' ? { first, table: await getTable(client, first.tableId) } : null;
}

function Trainer({ visitor, playerId }: { visitor: Visitor; playerId: string }): JSX.Element {
  const { client } = visitor;
  const [training, keep] = useTraining(playerId);
  const [isChoosing, setChoosing] = useState(false);
  const loaded = useLoaded(`${training?.sessionId} ${isChoosing}`, async () => {
    const game = training && !isChoosing ? await gameOf(client, training) : null;
    return { game, tables: game ? [] : await listTables(client) };
  });

  // A session of its own, so that the player has seen every card of the shoe.
  const start = async (choices: Choices): Promise<void> => {
    // One with a hand under way stays open, and the lobby leads back to it.
    if (training) await client.closeSession(training.sessionId).catch(() => {});
    const { id } = await client.openSession({ tableId: choices.tableId });
    keep({ ...choices, sessionId: id, answeredAfter: 0, right: 0, asked: 0 });
    setChoosing(false);
  };

  return (
    <WhenLoaded loaded={loaded}>
      {({ game, tables }) =>
        game && training ? (
          <Lesson
            visitor={visitor}
            {...game}
            training={training}
            onProgress={keep}
            onEnd={() => setChoosing(true)}
          />
        ) : (
          <Titled>
            {training && training.asked > 0 && (
              <p>{t('trainer.lastScore', { right: training.right, asked: training.asked })}</p>
            )}
            <Setup tables={tables} earlier={training} start={start} />
            {isChoosing && (
              <div class="row">
                <button onClick={() => setChoosing(false)}>{t('trainer.back')}</button>
              </div>
            )}
          </Titled>
        )
      }
    </WhenLoaded>
  );
}

export function TrainerPage({ visitor }: { visitor: Visitor }): JSX.Element {
  if (visitor.player?.sandbox) return <Trainer visitor={visitor} playerId={visitor.player.id} />;
  return (
    <Titled>
      <p class="panel">{t('trainer.playChipsOnly')}</p>
    </Titled>
  );
}
