import type { JSX } from 'preact';
import { Balance } from '../account/balance.js';
import type { Visitor } from '../account/visitor.js';
import { RankLink } from '../tournaments/rank-link.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import type { Play } from './use-play.js';

export function GameHead({ visitor, play }: { visitor: Visitor; play: Play }): JSX.Element {
  const money = useMoney();
  const { table, session, balance, lacksBalance, playsHere, leave } = play;
  const { sandbox, tournamentId } = session;
  const limits = { least: money.text(table.minBet), most: money.text(table.maxBet) };
  return (
    <div class="row spread game-head">
      <h1>
        {table.name}{' '}
        <small>
          {tournamentId && (
            <RankLink visitor={visitor} tournamentId={tournamentId} frozen={!play.dealing.caughtUp} />
          )}
          {tournamentId && ' · '}
          {t('table.limits', limits)}
        </small>
      </h1>
      <div class="row">
        {(balance !== null || lacksBalance) && (
          <Balance sandbox={sandbox} tournamentId={tournamentId} amount={balance} />
        )}
        {playsHere && !tournamentId && <button onClick={leave}>{t('table.leave')}</button>}
      </div>
    </div>
  );
}
