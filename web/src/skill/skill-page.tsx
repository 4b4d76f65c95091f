import './skill.css';
import { type BlackjackClient, dataOf, isProblem, type Skill } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { PeriodForm } from './period-form.js';
import { periodIn } from './period.js';
import { SkillReport } from './skill-report.js';

async function getSkill(
  { api }: BlackjackClient,
  query: URLSearchParams,
  signal: AbortSignal,
): Promise<Skill> {
  const params = { path: { id: 'me' }, query: periodIn(query) };
  try {
    return await dataOf(api.GET('/v1/players/{id}/skill', { params, signal }));
  } catch (error) {
    // The days were checked, so what is left to refuse is how many rounds they span.
    throw isProblem(error, 'invalid-request') ? new Error(t('skill.tooLong'), { cause: error }) : error;
  }
}

function Findings({ client, query }: { client: BlackjackClient; query: URLSearchParams }): JSX.Element {
  const {
    value: skill,
    error,
    reload,
  } = useLoaded(query.toString(), (signal) => getSkill(client, query, signal));
  if (skill?.rounds) return <SkillReport skill={skill} />;
  const isBusy = isProblem(error, 'unavailable');
  if (error && !isBusy) return <ErrorNotice error={error} retry={isProblem(error) ? reload : undefined} />;
  return (
    <p class="panel" role="status">
      {t(skill ? 'skill.empty' : isBusy ? 'skill.busy' : 'skill.working')}
    </p>
  );
}

export function SkillPage({ visitor, query }: { visitor: Visitor; query: URLSearchParams }): JSX.Element {
  return (
    <div class="stack skill">
      <h1>{t('skill.title')}</h1>
      {visitor.player ? (
        <>
          <PeriodForm query={query} />
          <Findings client={visitor.client} query={query} />
          <p class="quiet">{t('skill.leftOut')}</p>
        </>
      ) : (
        // eslint-disable-next-line no-restricted-syntax -- Only staff see it.
        <p class="panel">This page shows a player its own play. A staff key plays no rounds.</p>
      )}
    </div>
  );
}
