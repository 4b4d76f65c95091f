import type { Action, Component, Credential, Reply, System } from './swagger-ui-system.js';

/**
 * Keeps credentials as long as the tab, always shows whose is in use, and offers each other one.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function credentialsPlugin(system: System): object {
  const IN_USE = 'blackjack.docs-credential';
  const PLAYERS = 'blackjack.docs-players';
  const STAFF_KEY = 'blackjack.docs-staff-key';

  const isToken = (credential: string): boolean => credential.startsWith('bj_');

  /** The names of this tab's players, by token. A guest has no other way back in. */
  function players(): Record<string, string | undefined> {
    return JSON.parse(sessionStorage.getItem(PLAYERS) ?? '{}') as Record<string, string>;
  }

  function keepPlayer(token: string, name: string): void {
    sessionStorage.setItem(PLAYERS, JSON.stringify({ ...players(), [token]: name }));
  }

  function use(value: string): void {
    const schema = system.specSelectors.specJson().getIn(['components', 'securitySchemes', 'bearer']);
    system.getSystem().authActions.authorize({ bearer: { name: 'bearer', schema, value } });
  }

  /** Swagger UI puts "Bearer" in front by itself. */
  function bare(pasted = ''): string {
    return pasted.replace(/^[\s"']*(authorization:\s*)?(bearer\s+)?|[\s"']+$/gi, '');
  }

  // Release 0.1.0 let Swagger UI keep credentials here for good.
  localStorage.removeItem('authorized');

  const auth = {
    authorize: (original: Action<[object]>) => (credentials: Record<string, Credential | undefined>) => {
      if (!credentials.bearer) return original(credentials);
      const value = bare(credentials.bearer.value);
      sessionStorage.setItem(IN_USE, value);
      if (!isToken(value)) sessionStorage.setItem(STAFF_KEY, value);
      else if (!players()[value]) keepPlayer(value, 'the player whose token you pasted');
      return original({ ...credentials, bearer: { ...credentials.bearer, value } });
    },
    logout: (original: Action<[string[]]>) => (names: string[]) => {
      if (names.includes('bearer')) for (const name of [IN_USE, STAFF_KEY]) sessionStorage.removeItem(name);
      return original(names);
    },
  };

  const spec = {
    updateJsonSpec: (original: Action<[object]>) => (json: object) => {
      original(json);
      const kept = sessionStorage.getItem(IN_USE);
      if (kept) use(kept);
    },
    setResponse:
      (original: Action<[string, string, Reply]>) => (path: string, method: string, reply: Reply) => {
        const { token, name } = reply.obj ?? {};
        if (reply.ok && token) {
          keepPlayer(
            token,
            name ?? (path === '/v1/tokens' ? 'the launched player' : 'the new token’s player'),
          );
          const inUse = sessionStorage.getItem(IN_USE);
          if (!inUse || isToken(inUse)) use(token);
        }
        return original(path, method, reply);
      },
  };

  const element: System['React']['createElement'] = (...args) => system.React.createElement(...args);

  function callerBar(inUse: string | null): unknown {
    const staffKey = sessionStorage.getItem(STAFF_KEY);
    const offers = [
      ...(staffKey ? [[staffKey, 'Use the staff key']] : []),
      ...Object.entries(players())
        .map(([token, name]) => [token, `Play as ${name}`])
        .reverse(),
    ];
    const buttons = offers
      .filter(([credential]) => credential !== inUse)
      .map(([credential, label]) =>
        element('button', { className: 'btn', onClick: () => use(credential) }, label),
      );
    const caller = inUse
      ? isToken(inUse)
        ? `as ${players()[inUse]}`
        : 'with the staff key'
      : 'with no credential';
    const status = element('span', { role: 'status' }, `Calls are made ${caller}.`);
    return (inUse || buttons.length > 0) && element('div', { className: 'caller' }, status, ...buttons);
  }

  const InfoContainer = (Original: Component<object>) => (props: object) => {
    const tokens = Object.entries(players()).map(([token, name]) =>
      element('p', { className: 'kept-player' }, `Token of ${name}: `, element('code', null, token)),
    );
    return element(
      'div',
      null,
      element(Original, props),
      ...tokens,
      callerBar(sessionStorage.getItem(IN_USE)),
    );
  };

  return {
    statePlugins: { auth: { wrapActions: auth }, spec: { wrapActions: spec } },
    wrapComponents: { InfoContainer },
  };
}
