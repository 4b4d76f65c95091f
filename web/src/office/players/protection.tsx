import { dataOf, type Limits as AllLimits, type Player, type Restriction } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../../shell/notice.js';
import { LIMIT_LABELS } from '../../words/field-labels.js';
import { Money } from '../../words/money.js';
import { utcTime } from '../../words/numbers.js';
import { at, useDesk, useFresh } from '../desk.js';
import { isAmount, valueText } from '../forms/field-words.js';
import { amountIn, Field, type Fields, numberIn, timeIn } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { type Write, write } from '../jobs/write.js';
import { Panel } from '../listing.js';
import { nameOf } from './players.js';

const LIMIT_NAMES = Object.keys(LIMIT_LABELS) as (keyof typeof LIMIT_LABELS)[];
const RESTRICTED: Record<Restriction['type'], string> = {
  suspension: 'Suspended',
  'self-exclusion': 'Self-excluded',
};

const endText = (until?: string | null): string => (until ? `until ${utcTime(until)}` : 'with no end');

export const restrictionText = ({ type, until }: Restriction): string =>
  `${RESTRICTED[type]} ${endText(until)}`;

function LimitTable({ limits, money }: { limits: AllLimits; money: Money }): JSX.Element {
  const { staff, own, effective, pending } = limits;
  return (
    <>
      <table aria-label="Limits">
        <thead>
          <tr>
            <th>Limit</th>
            <th class="number">Staff</th>
            <th class="number">Own</th>
            <th class="number">In force</th>
          </tr>
        </thead>
        <tbody>
          {LIMIT_NAMES.map((name) => (
            <tr key={name}>
              <th scope="row">{LIMIT_LABELS[name]}</th>
              {[staff, own, effective].map((side) => (
                <td class="number">{valueText(name, side[name] ?? '–', money)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {LIMIT_NAMES.map((name) => {
        const change = pending[name];
        if (!change) return null;
        const becomes = change.value === null ? 'ends' : `becomes ${valueText(name, change.value, money)}`;
        return (
          <p key={name} class="quiet">
            {LIMIT_LABELS[name]}: the player’s own limit {becomes} at {utcTime(change.effectiveAt)}.
          </p>
        );
      })}
    </>
  );
}

export function Limits({ player }: { player: Player }): JSX.Element {
  const { api } = useDesk().client;
  const params = at(player.id);
  const loaded = useFresh(player.id, () => dataOf(api.GET('/v1/players/{id}/limits', { params })));
  const money = new Money(player);
  const setLimits = (fields: Fields): Write => {
    const limitIn = (name: keyof typeof LIMIT_LABELS): number | undefined =>
      isAmount(name) ? amountIn(fields, name, money) : numberIn(fields, name);
    const typed = Object.fromEntries(LIMIT_NAMES.map((name) => [name, limitIn(name) ?? null]));
    const body = { ...typed, reason: fields.reason };
    return write('patch', '/v1/players/{id}/limits', { params, body }, money);
  };
  return (
    <Panel title="Limits">
      <WhenLoaded loaded={loaded}>
        {(limits) => (
          <>
            <LimitTable limits={limits} money={money} />
            {!player.erasedAt && (
              <JobButton
                needs="support"
                verb="Set limits"
                subject={player.name}
                about="Only the fields that you change are sent, and emptying one removes that limit. The player’s own limits stay."
                fields={LIMIT_NAMES.map((name) => (
                  <Field
                    key={name}
                    name={name}
                    ifEmpty="optional"
                    {...(isAmount(name)
                      ? { kind: 'money', money, value: limits.staff[name] }
                      : { kind: 'number', value: limits.staff[name]?.toString() })}
                  />
                ))}
                opensWith={limits.staff}
                request={setLimits}
              />
            )}
          </>
        )}
      </WhenLoaded>
    </Panel>
  );
}

export function Restrictions({ player }: { player: Player }): JSX.Element {
  const { id, restrictions } = player;
  const common = { needs: 'support', subject: nameOf(player) } as const;
  const until = <Field name="until" kind="time" ifEmpty="empty for no end" />;
  const restrict = (type: Restriction['type'], fields: Fields): Write => {
    const body = { type, until: timeIn(fields, 'until'), reason: fields.reason };
    return write('post', '/v1/players/{id}/restrictions', { params: at(id), body });
  };
  const lift = (restrictionId: string, query: Fields): Write =>
    write('delete', '/v1/players/{id}/restrictions/{restrictionId}', {
      params: { path: { id, restrictionId }, query },
    });
  return (
    <Panel title="Restrictions">
      {restrictions.length === 0 && <p class="quiet">None is in force.</p>}
      {restrictions.map((restriction) => (
        <p key={restriction.id} class="row spread">
          <span class="bad">{restrictionText(restriction)}</span>
          {restriction.type === 'suspension' && (
            <JobButton {...common} verb="Lift" request={(fields) => lift(restriction.id, fields)} />
          )}
        </p>
      ))}
      {!player.erasedAt && (
        <div class="row">
          <JobButton
            {...common}
            verb="Suspend"
            about="Stops new bets. A round under way can be finished, and transfers still work."
            fields={until}
            request={(fields) => restrict('suspension', fields)}
          />
          <JobButton
            {...common}
            verb="Exclude"
            about="Records a self-exclusion that the player has asked for."
            fields={until}
            confirm={(fields) =>
              `Exclude ${player.name} ${endText(timeIn(fields, 'until'))}? Nobody can lift or shorten it.`
            }
            request={(fields) => restrict('self-exclusion', fields)}
          />
        </div>
      )}
    </Panel>
  );
}
