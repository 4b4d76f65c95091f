import type { FastifyReply } from 'fastify';

/**
 * For a busy route, with `@Res()`. A reply that Nest sends itself stays in one of its WeakMaps until
 * the next full garbage collection, which makes those several times as frequent.
 */
export async function sendJson(reply: FastifyReply, json: Promise<string>): Promise<void> {
  const text = await json;
  void reply.type('application/json; charset=utf-8').send(text);
}
