import type { BlackjackClient, Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSeen } from '../play/use-seen.js';
import { ErrorNotice } from '../shell/notice.js';
import { isOutage } from '../shell/service.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { enter } from './requests.js';
import { isFull } from './stage.js';

interface OfferProps {
  client: BlackjackClient;
  tournament: Tournament;
  reload: () => void;
}

function Confirmation({
  client,
  tournament,
  reload,
  onBack,
}: OfferProps & { onBack: () => void }): JSX.Element {
  const { id, entryFee, sandbox } = tournament;
  const fee = { free: entryFee === 0, fee: new Money(tournament).text(entryFee) };
  const task = useTask();
  // The second half of a double tap on "Enter" must not pay.
  const isReady = useSeen(id) && !task.busy;
  const question = useRef<HTMLParagraphElement>(null);
  useEffect(() => question.current?.focus(), []);
  // After a failure too, since the entry may have been made and only its reply lost.
  const confirm = (): void => task.run(() => enter(client, id).finally(reload));
  return (
    <>
      <p ref={question} tabIndex={-1}>
        {t('tournament.confirm', { ...fee, sandbox })}
      </p>
      <div class="row">
        <button class="primary" aria-disabled={!isReady} onClick={() => isReady && confirm()}>
          {t('tournament.pay', fee)}
        </button>
        <button aria-disabled={!isReady} onClick={() => isReady && onBack()}>
          {t('tournament.notNow')}
        </button>
      </div>
      <ErrorNotice error={isOutage(task.error) ? new Error(t('tournament.unconfirmed')) : task.error} />
    </>
  );
}

export function EntryOffer(props: OfferProps): JSX.Element {
  const { tournament } = props;
  const { entryFee, entrants } = tournament;
  const [isAsking, setAsking] = useState(false);
  if (isFull(tournament)) return <p role="status">{t('tournament.full', { entrants })}</p>;
  if (isAsking) return <Confirmation {...props} onBack={() => setAsking(false)} />;
  return (
    <div class="row">
      <button class="primary" onClick={() => setAsking(true)}>
        {t('tournament.enter', { free: entryFee === 0, fee: new Money(tournament).text(entryFee) })}
      </button>
    </div>
  );
}
