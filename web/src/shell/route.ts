import { useLayoutEffect, useState } from 'preact/hooks';

/** `#/page/id?query`. Routes live in the hash because the server only serves files. */
export interface Route {
  page: string;
  id: string;
  query: URLSearchParams;
}

function currentRoute(): Route {
  const [path, query] = location.hash.split('?');
  const [, page = '', id = ''] = path.split('/');
  return { page, id, query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  // An ordinary effect runs after the first paint, and would miss a change of address before then.
  useLayoutEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

export function goTo(hash: string): void {
  location.hash = hash;
}
