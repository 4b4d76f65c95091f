import { DuckDBInstance } from '@duckdb/node-api';

/** Runs a query as DuckDB would in this folder. Integers come as bigints, and dates and times as Dates. */
export async function queryIn(folder, sql) {
  const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
  const connection = await instance.connect();
  try {
    await connection.run(`SET file_search_path = '${folder.replaceAll("'", "''")}'`);
    return (await connection.runAndReadAll(sql)).getRowObjectsJS();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
