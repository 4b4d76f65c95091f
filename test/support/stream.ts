import { once } from 'node:events';
import http from 'node:http';
import { eventually } from './api.js';
import { expectSchema } from './contract.js';

/** Opens a Server-Sent Events stream and gathers the sessions that it sends. */
export async function watch(url, headers = {}) {
  const [response] = await once(http.get(url, { headers, agent: false }), 'response');
  const stream = { status: response.statusCode, headers: response.headers, text: '', ended: false, response };
  response.setEncoding('utf8').on('data', (text) => (stream.text += text));
  response.on('error', () => {}).on('close', () => (stream.ended = true));
  stream.views = () =>
    [...stream.text.matchAll(/event: session\nid: (\d+)\ndata: (.*)\n\n/g)].map(([, id, data]) => {
      const view = JSON.parse(data);
      expectSchema({ $ref: '#/components/schemas/Session' }, view);
      expect(view.version).toBe(Number(id));
      return view;
    });
  stream.until = (test) => eventually(() => stream.views().find(test));
  stream.close = () => response.destroy();
  return stream;
}

export const watchAs = (api, { id }, headers) =>
  watch(`${api.url}/v1/sessions/${id}/events`, {
    authorization: `Bearer ${api.token}`,
    ...(api.actAs && { 'act-as': api.actAs }),
    ...headers,
  });
