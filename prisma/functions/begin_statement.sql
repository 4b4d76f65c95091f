-- Sets what the statement that follows relies on, until their transaction ends: see src/store/database/statement.ts.
-- It has no SET clause, which would undo its work on return. An assignment costs half of what a PERFORM does.
CREATE OR REPLACE FUNCTION begin_statement() RETURNS void
LANGUAGE plpgsql
AS $$
DECLARE
  ignored text;
BEGIN
  -- Prisma misreads times outside UTC.
  ignored := set_config('TimeZone', 'UTC', true) || set_config('DateStyle', 'ISO', true)
    || set_config('extra_float_digits', '1', true) || set_config('jit', 'off', true)
    || set_config('statement_timeout', '4s', true) || set_config('lock_timeout', '3s', true)
    -- The mark that src/store/database/silent-connections.ts looks for.
    || pg_advisory_xact_lock_shared(2122, 5)::text;
  IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
    ignored := set_config('synchronous_commit', 'on', true);
  END IF;
  -- It exists from PostgreSQL 17. Unlike the others, it also runs while the server waits for the client.
  IF current_setting('transaction_timeout', true) IS NOT NULL THEN
    ignored := set_config('transaction_timeout', '5s', true);
  END IF;
END $$;
