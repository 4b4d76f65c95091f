import { blackjack } from './command.js';
import { SERVER_URL } from './database.js';
import { describeIf } from './describe-if.js';
import { postgresPrograms } from './private-postgres.js';
import { TEST_SETTINGS } from './process.js';

/** For tests that set up a PostgreSQL server of their own. */
export const describeOnOwnServer = describeIf(SERVER_URL && postgresPrograms());

/** The one line with which `serve` refuses to start. */
export async function refusal(env) {
  const { code, stderr } = await blackjack(['serve'], { ...TEST_SETTINGS, ...env });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^blackjack: .*\n$/)]);
  return stderr;
}
