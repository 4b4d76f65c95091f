-- Notes a replica that starts, and its signing key, if it may serve. It gives the database's state.
CREATE OR REPLACE FUNCTION admit_replica(replica uuid, signing_key text, seed_keys text[]) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  state text;
BEGIN
  -- Either a recovery sees this replica, or this replica sees the recovery.
  PERFORM pg_advisory_xact_lock(2121, 2);
  state := database_state(signing_key);
  IF state IN ('ready', 'key-retired') AND (SELECT lacked_seed_keys && seed_keys FROM journal_head) THEN
    RETURN 'shoes-left';
  ELSIF state = 'ready' THEN
    DELETE FROM replicas WHERE seen_at < clock_timestamp() - interval '30 days';
    INSERT INTO replicas (id, seen_at) VALUES (replica, clock_timestamp());
    INSERT INTO signing_keys VALUES (signing_key) ON CONFLICT DO NOTHING;
  END IF;
  RETURN state;
END $$;
