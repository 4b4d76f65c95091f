export default function sayWhatWasSkipped() {
  if (process.env.TEST_DATABASE_URL) return;
  const rule = '!'.repeat(100);
  console.warn(`\n${rule}
SKIPPED: the tests that need a PostgreSQL server (races, replicas, faults, move). The rest ran on the embedded database.
To run them all: TEST_DATABASE_URL=postgresql://postgres@localhost/postgres npm test
${rule}\n`);
}
