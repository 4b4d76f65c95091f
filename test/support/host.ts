import { once } from 'node:events';
import { createServer } from 'node:http';

/** For FRAME_ANCESTORS. The service is on 127.0.0.1, so to a browser this is another site. */
export const HOSTS = 'http://localhost:*';

const hostPage = (frameUrl, attributes) => `<!doctype html>
  <html lang="en"><title>Casino</title><link rel="icon" href="data:,">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <style>body { margin: 0 } iframe { display: block; width: 100vw; height: 100vh; border: 0 }</style>
  <script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>
  <iframe title="Game" src="${frameUrl}" ${attributes}></iframe>`;

/** A casino's page that frames an address of the service, and records the messages that it gets. */
export function useHost(site) {
  const pages = [];
  const server = createServer(({ url }, response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(pages[url.slice(1)] ?? '<link rel="icon" href="data:,">'),
  );
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });

  /** `attributes` are the iframe's, and the other options are a tab's. */
  return async function frameIn(frameUrl, { attributes = '', ...options } = {}) {
    const place = pages.push(hostPage(frameUrl, attributes)) - 1;
    const url = `http://localhost:${server.address().port}/${place}`;
    const page = await site.open(url, { untouched: true, frames: new URL(frameUrl).origin, ...options });
    return {
      page,
      frame: page.frameLocator('iframe'),
      /** Every message since the casino's page was loaded. */
      messages: () => page.evaluate('heard'),
      /** Waits for a message that has these fields, and gives it. */
      async told(fields) {
        const find = (wanted) =>
          globalThis.heard.find((data) => Object.keys(wanted).every((name) => data[name] === wanted[name]));
        return (await page.waitForFunction(find, fields, { polling: 50 })).jsonValue();
      },
      /** Reloads the casino's page, which now frames this address. */
      reload(nextUrl = frameUrl) {
        pages[place] = hostPage(nextUrl, attributes);
        return page.reload();
      },
    };
  };
}
