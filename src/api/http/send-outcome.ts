import type { FastifyReply } from 'fastify';
import type { Outcome } from '../../store/writes/command-runner.js';

/** Answers a command, on a route with `@Res()`. */
export async function sendOutcome(
  response: FastifyReply,
  outcome: Outcome<object> | Promise<Outcome<object>>,
): Promise<void> {
  const { reply, replayed } = await outcome;
  if (replayed) response.header('idempotent-replayed', 'true');
  void response.send(reply);
}
