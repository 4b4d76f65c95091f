import pg from 'pg';

/** Together they tell our database from another application's. */
const OUR_TABLES = ['_prisma_migrations', 'rounds', 'ledger'];
const DUPLICATE_CODES = ['42P06', '23505'];

interface Schema {
  name: string;
  isUsable: boolean;
  isOurs: boolean;
}

/** The search path is reset first: behind PgBouncer the connection may carry another client's. */
async function roleSchema(pool: pg.Pool): Promise<string | null> {
  const results = await pool.query('SET LOCAL search_path TO DEFAULT; SELECT current_schema() AS name');
  const [, { rows }] = results as unknown as pg.QueryResult<{ name: string | null }>[];
  return rows[0].name;
}

async function findSchema(pool: pg.Pool, name: string): Promise<Schema | undefined> {
  const { rows } = await pool.query<Schema>(
    `SELECT nspname AS name, has_schema_privilege(oid, 'USAGE') AS "isUsable",
            $2::name[] <@ ARRAY(SELECT relname FROM pg_class WHERE relnamespace = n.oid) AS "isOurs"
       FROM pg_namespace n WHERE nspname = $1`,
    [name, OUR_TABLES],
  );
  return rows[0];
}

async function createSchema(pool: pg.Pool, name: string, tell: (news: string) => void): Promise<void> {
  try {
    await pool.query(`CREATE SCHEMA ${pg.escapeIdentifier(name)}`);
    tell(`Created schema ${name}.`);
  } catch (error) {
    const { code = '', message } = error as pg.DatabaseError;
    // Another replica was first.
    if (DUPLICATE_CODES.includes(code)) return;
    throw new Error(`schema ${name} is missing and cannot be created (${message})`, { cause: error });
  }
}

function usableName({ name, isUsable }: Schema): string {
  if (!isUsable) throw new Error(`the role lacks USAGE on schema ${name}`);
  return name;
}

/** The schema that holds our tables, or is to: the named one, or else the role's. */
export async function chooseSchema(
  pool: pg.Pool,
  named: string | null,
  tell: (news: string) => void,
): Promise<string> {
  const name = named || (await roleSchema(pool)) || 'public';
  const wanted = await findSchema(pool, name);
  if (wanted?.isOurs) return usableName(wanted);

  // Starting afresh beside existing data would look like the loss of every balance.
  const existing = await findSchema(pool, 'public');
  if (existing?.isOurs) {
    tell(`Using schema public, which holds the data, since schema ${name} holds none.`);
    return usableName(existing);
  }
  if (wanted) return usableName(wanted);
  await createSchema(pool, name, tell);
  return name;
}
