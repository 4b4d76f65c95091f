import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { AccountPage } from '../account/account-page.js';
import { heldLaunch } from '../account/launch.js';
import { LaunchPage } from '../account/launch-page.js';
import { SignIn, SignInAgain } from '../account/sign-in.js';
import { forgetRefusedKey, needsNewLaunch, recallVisitor } from '../account/visitor.js';
import { FileCheck } from '../history/file-check.js';
import { HistoryPage } from '../history/history-page.js';
import { ReplayPage } from '../history/replay-page.js';
import { LobbyPage, TablesOnShow } from '../lobby/lobby-page.js';
import { PlayPage } from '../play/play-page.js';
import { SkillPage } from '../skill/skill-page.js';
import { TournamentPage } from '../tournaments/tournament-page.js';
import { TournamentsPage } from '../tournaments/tournaments-page.js';
import { TrainerPage } from '../trainer/trainer-page.js';
import { wordErrorsFor } from '../words/errors.js';
import { locale, t, type TextKey } from '../words/language.js';
import { learnCurrencies, Money } from '../words/money.js';
import { MoneyContext } from '../words/money-context.js';
import { tellReady } from './host.js';
import { Masthead } from './masthead.js';
import { ErrorNotice, WhenLoaded } from './notice.js';
import type { PageProps } from './page-props.js';
import { useRoute } from './route.js';
import { connect, listCurrencies, onReply } from './service.js';
import { useLanguage } from './use-language.js';
import { useLoaded } from './use-loaded.js';

const TITLES = new Map<string, TextKey>([
  ['play', 'shell.table'],
  ['history', 'shell.history'],
  ['account', 'shell.account'],
  ['tournaments', 'tournament.title'],
  ['skill', 'skill.title'],
  ['trainer', 'trainer.title'],
]);

const titleOf = (page: string): string =>
  t('shell.title', { page: page === 'office' ? 'Office' : t(TITLES.get(page) ?? 'shell.tables') });

/** Fetched on demand, so that players never download it. */
function LazyOffice(props: PageProps): JSX.Element {
  const code = useLoaded('office', () => import('../office/office-page.js'));
  return <WhenLoaded loaded={code}>{({ OfficePage }) => <OfficePage {...props} />}</WhenLoaded>;
}

function Page(props: PageProps): JSX.Element {
  const { route, visitor, onVisitorChange } = props;
  const { page, id, query } = route;
  if (page === 'office') return <LazyOffice {...props} />;
  if (!visitor && needsNewLaunch()) return <SignInAgain onSignedIn={onVisitorChange} />;
  if (!visitor) {
    return (
      <>
        <SignIn onSignedIn={onVisitorChange} />
        {page === '' && <TablesOnShow />}
        {page === 'history' && <FileCheck />}
      </>
    );
  }
  if (page === 'play' && id) return <PlayPage key={id} visitor={visitor} sessionId={id} />;
  if (page === 'history' && id) return <ReplayPage key={id} visitor={visitor} roundId={id} />;
  if (page === 'history') return <HistoryPage visitor={visitor} query={query} />;
  if (page === 'account') return <AccountPage visitor={visitor} onChange={onVisitorChange} />;
  if (page === 'tournaments' && id) return <TournamentPage key={id} visitor={visitor} id={id} />;
  if (page === 'tournaments') return <TournamentsPage client={visitor.client} />;
  if (page === 'skill') return <SkillPage visitor={visitor} query={query} />;
  if (page === 'trainer') return <TrainerPage visitor={visitor} />;
  return <LobbyPage visitor={visitor} />;
}

export function App(): JSX.Element {
  const route = useRoute();
  const launching = route.page === 'launch';
  const language = useLanguage(route);
  wordErrorsFor(language.isForStaff ? 'staff' : 'player');
  // A launch changes who the visitor is, so the one from before it is never shown afterwards.
  const visitor = useLoaded(`visitor ${launching ? 'launching' : heldLaunch()?.code}`, async () => {
    const [recalled, currencies] = await Promise.all([
      launching ? null : recallVisitor(),
      listCurrencies(connect()),
    ]);
    learnCurrencies(currencies);
    if (!launching) tellReady();
    return recalled;
  });
  const main = useRef<HTMLElement>(null);
  const hasSpoken = useRef(false);
  const token = visitor.value?.client.token;

  useEffect(() => {
    document.title = titleOf(route.page);
  }, [route.page, locale()]);

  // A hash route loads no document, so nothing else tells a screen reader that the page has changed.
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route.page, route.id, token]);

  // A token can be replaced, and a key revoked, while any page is open.
  useEffect(() => {
    const stop = onReply(({ headers }, { status }) => {
      if (status !== 401 || headers.get('authorization') !== `Bearer ${token}`) return;
      stop();
      forgetRefusedKey();
      visitor.reload();
    });
    return stop;
  }, [token]);

  const page = launching ? (
    <LaunchPage code={route.query.get('code') ?? ''} />
  ) : (
    <WhenLoaded loaded={visitor}>
      {(value) => (
        <MoneyContext value={new Money(value?.player ?? {})}>
          <Page key={token} route={route} visitor={value} onVisitorChange={visitor.reload} />
        </MoneyContext>
      )}
    </WhenLoaded>
  );
  // A page starts afresh in a new language, so that it keeps no message in the old. The masthead keeps the focus.
  hasSpoken.current ||= language.isSpoken;
  return (
    <>
      {hasSpoken.current && <Masthead page={route.page} visitor={visitor.value} language={language} />}
      <main ref={main} tabIndex={-1}>
        <ErrorNotice error={language.error} />
        {language.isSpoken && page}
      </main>
    </>
  );
}
