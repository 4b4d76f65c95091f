interface Credential {
  name: string;
  schema: unknown;
  value?: string;
}

interface Reply {
  ok?: boolean;
  status?: number;
  obj?: { id?: string; token?: string; round?: { id: string } | null };
}

/** One of Swagger UI's immutable maps or lists. */
interface Tree {
  getIn(path: string[]): unknown;
  keySeq(): Iterable<string>;
  find(matches: (item: Tree) => boolean): Tree | undefined;
}

/** The part of Swagger UI that the plugin uses. */
interface System {
  authActions: { authorize(credentials: Record<string, Credential>): void };
  layoutActions: { show(key: string[], shown: boolean): void };
  specActions: {
    changeParam(route: string[], name: string, place: string, value: string): void;
    changeParamByIdentity(route: string[], parameter: Tree, value: string): void;
  };
  specSelectors: {
    specJson(): Tree;
    specJsonWithResolvedSubtrees(): Tree;
    parameterWithMetaByIdentity(route: string[], parameter: Tree): Tree;
  };
}

/**
 * Lets a first hand be played with no copying, gives each write an idempotency key, and keeps nothing longer than
 * the tab.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function swaggerUiPlugin(system: System): object {
  const KEPT = 'blackjack.docs-credential';
  const KEPT_ID = 'blackjack.docs-id ';
  const UNANSWERED_KEY = 'blackjack.docs-key ';
  const KEY_HEADER = 'Idempotency-Key';
  const COLLECTIONS = ['/v1/players', '/v1/sessions', '/v1/rounds'];
  /** The keys that this page made. One that was typed is left as it is. */
  const ownKeys = new Set<string>();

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

  /** The key of a request that got no answer, or else a fresh one. */
  function offerKey(route: string[]): void {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const fresh = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
    const key = sessionStorage.getItem(UNANSWERED_KEY + route.join()) ?? fresh;
    ownKeys.add(key);
    setParameter(route, KEY_HEADER, key);
  }

  function ownKeyIn(route: string[]): string | undefined {
    const parameter = parameterOf(route, KEY_HEADER);
    const key =
      parameter && system.specSelectors.parameterWithMetaByIdentity(route, parameter).getIn(['value']);
    return typeof key === 'string' && ownKeys.has(key) ? key : undefined;
  }

  /** Any other reply leaves it open whether an attempt under the key has gone through. */
  function settlesKey({ ok, status = 0 }: Reply): boolean {
    return ok === true || [404, 409, 422].includes(status);
  }

  function carryOver(path: string, { id, token, round }: NonNullable<Reply['obj']>): void {
    const isStaff = sessionStorage.getItem(KEPT)?.startsWith('bj_') === false;
    if (path === '/v1/players' && isStaff) fillIn(path, id);
    else if (token && (path === '/v1/players' || path === '/v1/tokens')) {
      authorize(token);
      fillIn('/v1/players', 'me');
    }
    if (path === '/v1/sessions') fillIn(path, id);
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
      original(json);
      const kept = sessionStorage.getItem(KEPT);
      if (kept) authorize(kept);
      for (const collection of COLLECTIONS) fillIn(collection, sessionStorage.getItem(KEPT_ID + collection));
      for (const route of routes()) if (parameterOf(route, KEY_HEADER)) offerKey(route);
    },
    setRequest:
      (original: Action<[string, string, object]>) => (path: string, method: string, request: object) => {
        const key = ownKeyIn([path, method]);
        if (key) sessionStorage.setItem(UNANSWERED_KEY + [path, method].join(), key);
        return original(path, method, request);
      },
    setResponse:
      (original: Action<[string, string, Reply]>) => (path: string, method: string, reply: Reply) => {
        if (method === 'post' && reply.ok && reply.obj) carryOver(path, reply.obj);
        if (settlesKey(reply) && ownKeyIn([path, method])) {
          sessionStorage.removeItem(UNANSWERED_KEY + [path, method].join());
          offerKey([path, method]);
        }
        return original(path, method, reply);
      },
  };
  return { statePlugins: { auth: { wrapActions: auth }, spec: { wrapActions: spec } } };
}

/** Gives a write a time limit. Its source too is sent to the browser. */
export function limitTime(request: { method?: string; url: string; signal?: AbortSignal }): object {
  const isWrite = (request.method ?? 'GET') !== 'GET' && !request.url.includes('/v1/analysis/');
  if (isWrite) request.signal = AbortSignal.timeout(15_000);
  return request;
}
