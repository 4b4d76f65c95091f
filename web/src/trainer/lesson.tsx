import type { Round, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SYSTEMS } from '../../../src/core/analysis/counting/systems.js';
import type { Visitor } from '../account/visitor.js';
import { Game } from '../play/game.js';
import type { Interlude } from '../play/use-play.js';
import { t } from '../words/language.js';
import { countText } from './count-text.js';
import { type Answer, type Count, countOf, marksOf } from './count.js';
import { CountedCards } from './counted-cards.js';
import { Question } from './question.js';
import { SYSTEM_TITLES, SystemCard } from './system-card.js';
import type { Training } from './training.js';
import { Verdict } from './verdict.js';

interface Graded {
  answer: Answer;
  count: Count;
  round: Round;
  since: number;
}

interface LessonProps {
  visitor: Visitor;
  table: Table;
  first: Session;
  training: Training;
  onProgress: (training: Training) => void;
  onEnd: () => void;
}

/** An ordinary game, which every few rounds takes no bet until the count has been given. */
export function Lesson({ visitor, table, first, training, onProgress, onEnd }: LessonProps): JSX.Element {
  const { system, every, answeredAfter, right, asked } = training;
  const tags = SYSTEMS[system];
  const [graded, setGraded] = useState<Graded | null>(null);

  const grade = (answer: Answer, count: Count, round: Round): void => {
    const marks = marksOf(answer, count);
    setGraded({ answer, count, round, since: answeredAfter });
    onProgress({
      ...training,
      answeredAfter: round.number,
      right: right + marks.filter(Boolean).length,
      asked: asked + marks.length,
    });
  };

  const interlude = ({ shoe, round }: Session): Interlude => {
    const count = countOf(shoe.unseen!, tags);
    const note = (text: string): Interlude => ({
      content: (
        <p class="count-note" role="status">
          {text}
        </p>
      ),
    });
    if (!round || round.shoe.number !== shoe.number)
      return note(t('trainer.freshShoe', { shuffled: round !== null, start: countText(count.running) }));
    if (graded) return { hindrance: t('trainer.score', { right, asked }), content: null };
    const rounds = answeredAfter + every - round.number;
    if (rounds > 0) return note(t('trainer.nextQuestion', { rounds, right, asked }));
    return {
      hindrance: t('trainer.question'),
      content: (
        <Question choices={training} count={count} onAnswer={(answer) => grade(answer, count, round)} />
      ),
    };
  };

  return (
    <Game visitor={visitor} table={table} first={first} interlude={interlude}>
      <section class="panel lesson" aria-labelledby="lesson">
        <div class="row spread">
          <h2 id="lesson">{t('trainer.countingWith', { system: SYSTEM_TITLES[system] })}</h2>
          <button onClick={onEnd}>{t('trainer.change')}</button>
        </div>
        {asked > 0 && <p>{t('trainer.score', { right, asked })}</p>}
        <SystemCard system={system} rules={table.rules} />
      </section>
      {graded && (
        <Verdict
          training={training}
          answer={graded.answer}
          count={graded.count}
          onClose={() => setGraded(null)}
        >
          <CountedCards
            client={visitor.client}
            tags={tags}
            last={graded.round}
            running={graded.count.running}
            since={graded.since}
          />
        </Verdict>
      )}
    </Game>
  );
}
