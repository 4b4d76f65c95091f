import type { AutomaticKey } from './swagger-ui-writes.js';

interface Credential {
  name: string;
  schema: unknown;
  value?: string;
}

interface Reply {
  ok?: boolean;
  obj?: { id?: string; name?: string; token?: string; sessionId?: string; round?: { id: string } | null };
}

/** One of Swagger UI's immutable maps or lists. */
interface Tree {
  getIn(path: string[]): unknown;
  keySeq(): Iterable<string>;
  find(matches: (item: Tree) => boolean): Tree | undefined;
}

type Component<Props> = (props: Props) => unknown;

/** The part of Swagger UI that the plugin uses. */
interface System {
  React: { createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
  authActions: { authorize(credentials: Record<string, Credential>): void };
  layoutActions: { show(key: string[], shown: boolean): void };
  specActions: {
    changeParam(route: string[], name: string, place: string, value: string): void;
    changeParamByIdentity(route: string[], parameter: Tree, value: string): void;
  };
  specSelectors: {
    specJson(): Tree;
    specJsonWithResolvedSubtrees(): Tree;
    requestFor(path: string, method: string): Tree | undefined;
  };
}

/**
 * Lets a first hand be played with no copying, says when a reply is a repeat, and keeps nothing longer than the tab.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function swaggerUiPlugin(system: System): object {
  const KEPT = 'blackjack.docs-credential';
  const KEPT_ID = 'blackjack.docs-id ';
  const KEPT_PLAYERS = 'blackjack.docs-players';
  const KEY_HEADER = 'Idempotency-Key';
  const COLLECTIONS = ['/v1/players', '/v1/sessions', '/v1/rounds', '/v1/tournaments'];
  const AUTOMATIC: AutomaticKey = 'automatic';

  function authorize(value: string): void {
    // The actions that a plugin is handed are not yet wrapped, so this call passes by the wrapper below.
    sessionStorage.setItem(KEPT, value);
    const schema = system.specSelectors.specJson().getIn(['components', 'securitySchemes', 'bearer']);
    system.authActions.authorize({ bearer: { name: 'bearer', schema, value } });
  }

  /** Swagger UI puts "Bearer" in front by itself. */
  function bare(pasted = ''): string {
    return pasted.replace(/^[\s"']*(authorization:\s*)?(bearer\s+)?|[\s"']+$/gi, '');
  }

  function routes(): string[][] {
    const paths = system.specSelectors.specJson().getIn(['paths']) as Tree;
    return [...paths.keySeq()].flatMap((path) =>
      [...(paths.getIn([path]) as Tree).keySeq()].map((method) => [path, method]),
    );
  }

  function parameterOf(route: string[], name: string): Tree | undefined {
    const parameters = system.specSelectors
      .specJsonWithResolvedSubtrees()
      .getIn(['paths', ...route, 'parameters']);
    return (parameters as Tree | undefined)?.find((each) => each.getIn(['name']) === name);
  }

  function setParameter(route: string[], name: string, value: string): void {
    const parameter = parameterOf(route, name);
    if (!parameter) return;
    // A route that has been opened keeps its values under another key than one that has not.
    system.specActions.changeParam(route, name, parameter.getIn(['in']) as string, value);
    system.specActions.changeParamByIdentity(route, parameter, value);
  }

  function fillIn(collection: string, id: string | null | undefined): void {
    if (!id) return;
    sessionStorage.setItem(KEPT_ID + collection, id);
    for (const route of routes())
      if (route[0].startsWith(`${collection}/{id}`)) setParameter(route, 'id', id);
  }

  /** The names of the players that got a token in this tab, by token. A guest has no other way back in. */
  function keptPlayers(): Record<string, string> {
    return JSON.parse(sessionStorage.getItem(KEPT_PLAYERS) ?? '{}') as Record<string, string>;
  }

  function playAs(token: string): void {
    authorize(token);
    fillIn('/v1/players', 'me');
  }

  function carryOver(path: string, { id, name, token, sessionId, round }: NonNullable<Reply['obj']>): void {
    const isStaff = sessionStorage.getItem(KEPT)?.startsWith('bj_') === false;
    if (path === '/v1/players' && isStaff) fillIn(path, id);
    else if (token && (path === '/v1/players' || path === '/v1/tokens')) {
      sessionStorage.setItem(
        KEPT_PLAYERS,
        JSON.stringify({ ...keptPlayers(), [token]: name ?? 'a launched player' }),
      );
      playAs(token);
    }
    if (path === '/v1/sessions' || path === '/v1/tournaments') fillIn(path, id);
    fillIn('/v1/sessions', sessionId);
    fillIn('/v1/rounds', round?.id);
  }

  // Swagger UI opens each link of a description in a new tab, which would not be authorised.
  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[target][href*="#/"]');
    if (!link) return;
    event.preventDefault();
    const [, tag, operationId] = decodeURIComponent(link.hash).split('/');
    system.layoutActions.show(['operations-tag', tag], true);
    system.layoutActions.show(['operations', tag, operationId], true);
    // The routes of a closed group are not drawn yet.
    requestAnimationFrame(() => {
      const route = document.querySelector(`.opblock[id$="-${operationId}"]`);
      route?.querySelector('button')?.focus();
      route?.scrollIntoView();
    });
  });

  // The second half of a double click could come after the reply, and so with the next key.
  document.addEventListener(
    'click',
    (event) => event.detail > 1 && (event.target as Element).closest('.execute') && event.stopPropagation(),
    true,
  );

  // Release 0.1.0 let Swagger UI keep credentials here for good.
  localStorage.removeItem('authorized');

  type Action<Args extends unknown[]> = (...args: Args) => unknown;
  const auth = {
    authorize: (original: Action<[object]>) => (credentials: Record<string, Credential | undefined>) => {
      if (!credentials.bearer) return original(credentials);
      const value = bare(credentials.bearer.value);
      sessionStorage.setItem(KEPT, value);
      return original({ ...credentials, bearer: { ...credentials.bearer, value } });
    },
    logout: (original: Action<[string[]]>) => (names: string[]) => {
      if (names.includes('bearer')) sessionStorage.removeItem(KEPT);
      return original(names);
    },
  };
  const spec = {
    updateJsonSpec: (original: Action<[object]>) => (json: object) => {
      // So that whoever tries the example's tournament can see it paid.
      const soon = `"endsAt":"${new Date(Date.now() + 900_000).toISOString()}"`;
      original(JSON.parse(JSON.stringify(json).replace(/"endsAt":"[^"]+"/, soon)) as object);
      const kept = sessionStorage.getItem(KEPT);
      if (kept) authorize(kept);
      for (const collection of COLLECTIONS) fillIn(collection, sessionStorage.getItem(KEPT_ID + collection));
      for (const route of routes()) setParameter(route, KEY_HEADER, AUTOMATIC);
    },
    setResponse:
      (original: Action<[string, string, Reply]>) => (path: string, method: string, reply: Reply) => {
        if (method === 'post' && reply.ok && reply.obj) carryOver(path, reply.obj);
        return original(path, method, reply);
      },
  };

  const element: System['React']['createElement'] = (...args) => system.React.createElement(...args);
  const wrapComponents = {
    InfoContainer: (Original: Component<object>) => (props: object) => {
      const others = Object.entries(keptPlayers()).filter(
        ([token]) => token !== sessionStorage.getItem(KEPT),
      );
      const rows = others.map(([token, name]) =>
        element(
          'p',
          { className: 'kept-player' },
          element('button', { className: 'btn', onClick: () => playAs(token) }, `Play as ${name}`),
          element('code', null, token),
        ),
      );
      return element('div', null, element(Original, props), ...rows);
    },
    liveResponse:
      (Original: Component<object>) => (props: { path: string; method: string; response: Tree }) => {
        const key = system.specSelectors.requestFor(props.path, props.method)?.getIn(['headers', KEY_HEADER]);
        const next = key === AUTOMATIC ? 'press Execute again' : `change the ${KEY_HEADER}`;
        const text = `This is the outcome of an earlier attempt, and nothing was done now. To make a new one, ${next}.`;
        const isReplayed = props.response.getIn(['headers', 'idempotent-replayed']) !== undefined;
        const notice = isReplayed && element('p', { className: 'replayed', role: 'alert' }, text);
        return element('div', null, notice, element(Original, props));
      },
  };
  return { statePlugins: { auth: { wrapActions: auth }, spec: { wrapActions: spec } }, wrapComponents };
}
