import type { SeedKeys } from '../../runtime/secrets/seed-keys.js';
import { SetupError } from '../../runtime/setup-error.js';
import type { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { scan } from '../database/scan.js';
import { allOf } from '../database/sql-parts.js';

const { sql, raw } = Prisma;
const PAGE_SIZE = 500;

interface Place {
  table: string;
  column: string;
  idType: 'uuid' | 'text';
  /** The secret, within a row. */
  secret: Prisma.Sql;
  /** The rows that still need theirs. */
  live: Prisma.Sql;
  /** The rows whose key may be missing, since they are out of use. */
  givenUp: Prisma.Sql;
}

const SESSIONS: Place = {
  table: 'sessions',
  column: 'state',
  idType: 'uuid',
  secret: sql`substring(state FROM '"serverSeed":"([^"]+)"')`,
  // Only an open session is due, and an index finds those.
  live: sql`due_at IS NOT NULL`,
  // A recovery has been through it, and has named it if it could not be read.
  givenUp: sql`changed_at <= (SELECT recovered_at FROM $schema.journal_head)`,
};

/** `givenUp` says when its current secret is. */
function endpoints(table: string, idType: Place['idType'], givenUp: Prisma.Sql): Place[] {
  return [
    { table, idType, column: 'secret', secret: sql`secret`, live: sql`true`, givenUp },
    {
      table,
      idType,
      column: 'old_secret',
      secret: sql`old_secret`,
      live: sql`old_secret_until > $schema.service_time()`,
      // Calls go on under the new secret alone.
      givenUp: sql`true`,
    },
  ];
}

const PLACES: Place[] = [
  SESSIONS,
  ...endpoints('webhooks', 'uuid', sql`disabled_at IS NOT NULL`),
  // With a lost key the service must start after a recovery, so that staff can give the wallet a new secret.
  ...endpoints('wallets', 'text', sql`created_at <= (SELECT recovered_at FROM $schema.journal_head)`),
];

interface Stored {
  id: string;
  stored: string | null;
  givenUp: boolean | null;
}

function secretsIn(
  database: Database,
  { table, idType, secret, live, givenUp }: Place,
): AsyncGenerator<Stored[]> {
  return scan<Stored>(database, {
    pageSize: PAGE_SIZE,
    after: (last) => sql`
      SELECT id, ${secret} AS stored, ${givenUp} AS "givenUp"
        FROM $schema.${raw(table)} WHERE ${allOf(live, last && sql`id > ${last.id}::${raw(idType)}`)} ORDER BY id`,
  });
}

/** The ids of the keys that open sessions need, besides `keys`. */
export async function seedKeysLacked(database: Database, keys: SeedKeys): Promise<string[]> {
  const lacked = new Set<string | undefined>();
  for await (const page of secretsIn(database, SESSIONS))
    for (const { stored } of page) lacked.add(keys.lackedFor(stored ?? ''));
  return [...lacked].filter((id) => id !== undefined);
}

/** Only where the secret is still the one that was read. Rows are locked in the order that commits lock them. */
async function replace(database: Database, place: Place, changes: object[]): Promise<void> {
  const [table, column, idType] = [raw(place.table), raw(place.column), raw(place.idType)];
  await database.query(sql`
    UPDATE $schema.${table} t SET ${column} = replace(${column}, was, becomes)
      FROM (SELECT c.* FROM $schema.${table} locked
              JOIN json_to_recordset(${JSON.stringify(changes)}::json) AS c (id ${idType}, was text, becomes text) USING (id)
             WHERE ${place.live} AND ${place.secret} = was ORDER BY id FOR NO KEY UPDATE OF locked) changed
     WHERE t.id = changed.id`);
}

/** Refuses to start without a key that a live secret needs. Then puts every live secret under the first key. */
export async function encryptSecrets(
  database: Database,
  keys: SeedKeys,
  tell: (news: string) => void,
): Promise<void> {
  let outdated = false;
  for (const place of PLACES) {
    for await (const page of secretsIn(database, place)) {
      if (page.some(({ stored, givenUp }) => stored && !givenUp && !keys.canDecrypt(stored))) {
        const orFile = database.connection.embedded ? ', or put back the seed-key file of its folder' : '';
        throw new SetupError(
          `SEED_KEY lacks the key that encrypted this database's ${place.table}. Set it${orFile}; to change keys, list the new one and then the old one.`,
        );
      }
      outdated ||= page.some(({ stored }) => stored && !keys.isCurrent(stored));
    }
  }
  if (!outdated) return;

  let count = 0;
  for (const place of PLACES) {
    for await (const page of secretsIn(database, place)) {
      const changes = page.flatMap(({ id, stored }) => {
        const becomes = stored && !keys.isCurrent(stored) && encryptedAgain(keys, stored, id);
        return becomes ? { id, was: stored, becomes } : [];
      });
      if (changes.length > 0) await replace(database, place, changes);
      count += changes.length;
    }
  }
  if (count > 0) tell(`Secrets put under the current seed key: ${count}.`);
}

/** A damaged secret fails its own session, and must not keep the service from starting. */
function encryptedAgain(keys: SeedKeys, stored: string, owner: string): string | null {
  try {
    return keys.encrypt(keys.decrypt(stored, owner), owner);
  } catch {
    return null;
  }
}
