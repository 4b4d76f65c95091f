interface Credential {
  name: string;
  schema: unknown;
  value?: string;
}

interface Reply {
  ok?: boolean;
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
  specSelectors: { specJson(): Tree; specJsonWithResolvedSubtrees(): Tree };
}

/**
 * Lets a first hand be played with no copying, and keeps a credential no longer than the tab.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function swaggerUiPlugin(system: System): object {
  const KEPT = 'blackjack.docs-credential';

  function authorize(value: string): void {
    const schema = system.specSelectors.specJson().getIn(['components', 'securitySchemes', 'bearer']);
    system.authActions.authorize({ bearer: { name: 'bearer', schema, value } });
  }

  /** Swagger UI puts "Bearer" in front by itself. */
  function bare(pasted = ''): string {
    return pasted.replace(/^[\s"']*(authorization:\s*)?(bearer\s+)?|[\s"']+$/gi, '');
  }

  function fillIn(collection: string, id: string | undefined): void {
    if (!id) return;
    const paths = system.specSelectors.specJsonWithResolvedSubtrees().getIn(['paths']) as Tree;
    for (const path of paths.keySeq()) {
      if (!path.startsWith(`${collection}/{id}`)) continue;
      for (const method of (paths.getIn([path]) as Tree).keySeq()) {
        const parameters = paths.getIn([path, method, 'parameters']) as Tree;
        const parameter = parameters.find((each) => each.getIn(['name']) === 'id') as Tree;
        // A route that has been opened keeps its values under another key than one that has not.
        system.specActions.changeParam([path, method], 'id', 'path', id);
        system.specActions.changeParamByIdentity([path, method], parameter, id);
      }
    }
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
    },
    setResponse:
      (original: Action<[string, string, Reply]>) => (path: string, method: string, reply: Reply) => {
        if (method === 'post' && reply.ok && reply.obj) carryOver(path, reply.obj);
        return original(path, method, reply);
      },
  };
  return { statePlugins: { auth: { wrapActions: auth }, spec: { wrapActions: spec } } };
}
