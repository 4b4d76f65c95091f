import type { Action, Component, Credential, Made, Reply, System, Tree } from './swagger-ui-system.js';
import type { AutomaticKey } from './swagger-ui-writes.js';

/**
 * Carries what a reply has made into the paths and the examples of the calls that need it.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function fieldsPlugin(system: System): object {
  const CARRIED = 'blackjack.docs-carried';
  const AUTOMATIC: AutomaticKey = 'automatic';
  const PLAYER = '/v1/players/{id}';

  /** By the start of a path, such as `/v1/tables/{id}`, or by the name of a field in a body. */
  type Values = Record<string, string | string[] | undefined>;
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? '{}') as Values;
  let isPlayer = false;

  const GIVEN_BY: Record<string, ((made: Made) => Values) | undefined> = {
    'post /v1/players': ({ id }) => ({ [PLAYER]: id, invited: [carried[PLAYER] ?? id!].flat() }),
    'post /v1/players/{id}/launches': ({ code }) => ({ launchCode: code }),
    'post /v1/players/{id}/restrictions': ({ id }) => ({ [`${PLAYER}/restrictions/{restrictionId}`]: id }),
    'post /v1/tokens': ({ playerId }) => ({ [PLAYER]: playerId }),
    'post /v1/sessions': ({ id }) => ({ '/v1/sessions/{id}': id }),
    'post /v1/tables': ({ id }) => ({ '/v1/tables/{id}': id, tableId: id }),
    'delete /v1/tables/{id}': ({ id }) => (id === carried.tableId ? { tableId: 'classic' } : {}),
    'post /v1/tournaments': ({ id }) => ({ '/v1/tournaments/{id}': id }),
    'post /v1/currencies': ({ code }) => ({ currency: code }),
    'post /v1/wallets': ({ id }) => ({ '/v1/wallets/{id}': id, walletId: id }),
    'get /v1/wallets/{id}/transactions': ({ data }) => ({
      '/v1/wallets/{id}/transactions/{transactionId}': data?.[0]?.id,
    }),
    'post /v1/webhooks': ({ id }) => ({ '/v1/webhooks/{id}': id }),
    'post /v1/keys': ({ id }) => ({ '/v1/keys/{id}': id }),
  };

  /** A currency has a `code` too. */
  const nameOf = (path: string, field: string): string =>
    path === '/v1/tokens' && field === 'code' ? 'launchCode' : field;

  function routes(): string[][] {
    const paths = system.specSelectors.specJson().getIn(['paths']) as Tree;
    return [...paths.keySeq()].flatMap((path) =>
      [...(paths.getIn([path]) as Tree).keySeq()].map((method) => [path, method]),
    );
  }

  function setParameter(route: string[], name: string, value: string): void {
    const parameters = system.specSelectors
      .specJsonWithResolvedSubtrees()
      .getIn(['paths', ...route, 'parameters']);
    const parameter = (parameters as Tree | undefined)?.find((each) => each.getIn(['name']) === name);
    if (!parameter) return;
    // A route that has been opened keeps its values under another key than one that has not.
    system.specActions.changeParam(route, name, parameter.getIn(['in']) as string, value);
    system.specActions.changeParamByIdentity(route, parameter, value);
  }

  function fillPath(route: string[], values: Values): void {
    for (const [start, value] of Object.entries(values))
      if (route[0].startsWith(start))
        setParameter(route, /(\w+)}$/.exec(start)![1], start === PLAYER && isPlayer ? 'me' : String(value));
  }

  /** The body of a route that has been opened, which may have been edited and need not be JSON. */
  function fillBody(route: string[], values: Values): void {
    const typed = system.getSystem().oas3Selectors.requestBodyValue(...route);
    if (typeof typed !== 'string') return;
    const value = typed.replace(/"(\w+)":\s*("[^"]*"|\[[^\]]*\])/g, (whole, field: string) => {
      const given = values[nameOf(route[0], field)];
      return given ? `"${field}": ${JSON.stringify(given)}` : whole;
    });
    if (value !== typed) system.getSystem().oas3Actions.setRequestBodyValue({ value, pathMethod: route });
  }

  function carry(offered: Values): void {
    const values = Object.fromEntries(Object.entries(offered).filter(([, value]) => value));
    sessionStorage.setItem(CARRIED, JSON.stringify(Object.assign(carried, values)));
    for (const route of routes()) {
      fillPath(route, values);
      fillBody(route, values);
    }
  }

  const auth = {
    authorize: (original: Action<[object]>) => (credentials: Record<string, Credential | undefined>) => {
      if (credentials.bearer) {
        isPlayer = /\bbj_/.test(credentials.bearer.value ?? '');
        const id = isPlayer ? 'me' : carried[PLAYER];
        if (id) for (const route of routes()) fillPath(route, { [PLAYER]: id });
      }
      return original(credentials);
    },
  };

  const spec = {
    updateJsonSpec: (original: Action<[object]>) => (json: object) => {
      // So that whoever tries the example's tournament can see it paid.
      const soon = `"endsAt":"${new Date(Date.now() + 900_000).toISOString()}"`;
      original(JSON.parse(JSON.stringify(json).replace(/"endsAt":"[^"]+"/, soon)) as object);
      carry(carried);
      for (const route of routes()) setParameter(route, 'Idempotency-Key', AUTOMATIC);
    },
    setResponse:
      (original: Action<[string, string, Reply]>) => (path: string, method: string, reply: Reply) => {
        const { ok, obj } = reply;
        const played = { '/v1/sessions/{id}': obj?.sessionId, '/v1/rounds/{id}': obj?.round?.id };
        if (ok && obj) carry({ ...(method === 'post' && played), ...GIVEN_BY[`${method} ${path}`]?.(obj) });
        return original(path, method, reply);
      },
  };

  const RequestBody = (Original: Component<object>) => (props: { requestBody: Tree; specPath: Tree }) => {
    const path = props.specPath.getIn(['1']) as string;
    const filled = (body?: Tree): Tree | undefined =>
      body?.map((own, field) => system.Im.fromJS(carried[nameOf(path, field)] ?? own));
    const requestBody = props.requestBody.updateIn(['content', 'application/json', 'examples'], (examples) =>
      examples?.map((example) => example.updateIn(['value'], filled)),
    );
    return system.React.createElement(Original, { ...props, requestBody });
  };

  return {
    statePlugins: { auth: { wrapActions: auth }, spec: { wrapActions: spec } },
    wrapComponents: { RequestBody },
  };
}
