CREATE OR REPLACE FUNCTION replicas_silent(pulse text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  -- The lock of `admit_replica`.
  PERFORM pg_advisory_xact_lock(2121, 2);
  RETURN replica_pulse() = pulse;
END $$;

CREATE OR REPLACE FUNCTION not_recovering() RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN NOT (SELECT recovering FROM journal_head WHERE id = 1);
END $$;
