/** The fields in the page's address as it is now, which may be later than its route. */
export const presentQuery = (): URLSearchParams => new URLSearchParams(location.hash.split('?')[1]);

/** Puts them there for a reload or a link. Unlike `goTo`, it neither loads the page again nor adds a step for Back. */
export function replaceQuery(query: URLSearchParams): void {
  const [path, fields] = [location.hash.split('?')[0], query.toString()];
  history.replaceState(history.state, '', fields ? `${path}?${fields}` : path);
}
