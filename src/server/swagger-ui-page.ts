import type { Component, System, Tree } from './swagger-ui-system.js';
import type { AutomaticKey } from './swagger-ui-writes.js';

/**
 * Keeps links within the tab, ignores a double click, and says when a reply is a repeat.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function pagePlugin(system: System): object {
  const KEY_HEADER = 'Idempotency-Key';
  const AUTOMATIC: AutomaticKey = 'automatic';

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

  const element: System['React']['createElement'] = (...args) => system.React.createElement(...args);
  const wrapComponents = {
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
  return { wrapComponents };
}
