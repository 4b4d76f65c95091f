// Fails unless the migrations build exactly the database that schema.prisma describes.
// It runs Prisma's own schema engine, in the WebAssembly build that needs no download.
import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { convertReleasedRows } from '../dist/store/conversion/convert.js';
import { embeddedPool } from '../dist/store/database/embedded/embedded-pool.js';
import { migrate } from '../dist/store/database/migrate.js';

globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const pool = embeddedPool(await PGlite.create());
await migrate({ pool, schema: 'public' });
await convertReleasedRows({ pool, schema: 'public' }, console.log);

/** Prisma's adapter cannot read PostgreSQL's one-byte "char", which the engine asks the catalogue for. */
async function catalogueAdapter() {
  const [CHAR_OID, TEXT_OID] = [18, 25];
  const charColumns = new Set();
  const query = pool.query.bind(pool);
  pool.query = async (config) => {
    const result = await query(config);
    for (const field of result.fields.filter(({ dataTypeID }) => dataTypeID === CHAR_OID)) {
      charColumns.add(config.text + field.name);
      field.dataTypeID = TEXT_OID;
    }
    return result;
  };
  const adapter = await new PrismaPg(pool).connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (raw) => {
    const result = await queryRaw(raw);
    result.columnNames.forEach((name, index) => {
      if (charColumns.has(raw.sql + name)) result.columnTypes[index] = ColumnTypeEnum.Character;
    });
    return result;
  };
  return adapter;
}

const content = readFileSync(new URL('../prisma/schema.prisma', import.meta.url), 'utf8');
const files = [{ path: 'schema.prisma', content }];
const adapter = bindMigrationAwareSqlAdapterFactory(
  Object.assign(new PrismaPg(pool), { connect: catalogueAdapter }),
);
const engine = await bindings.SchemaEngine.new(
  { datamodels: [['schema.prisma', content]] },
  () => {},
  adapter,
);
const { exitCode, stdout } = await engine.diff({
  from: { tag: 'schemaDatasource', files, configDir: '.' },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});

console.log(exitCode === 0 ? 'schema.prisma and the migrations agree.' : `The migrations lack:\n${stdout}`);
process.exit(exitCode);
