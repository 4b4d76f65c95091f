-- Shows that a replica is serving, and gives the database's state. The replica has had `acknowledged` beats
-- confirmed. If one is missing, commits were lost, even though the database's files are its own.
CREATE OR REPLACE FUNCTION heartbeat(replica uuid, acknowledged bigint, signing_key text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  state text := database_state(signing_key);
BEGIN
  IF state = 'ready' THEN
    UPDATE replicas SET beats = beats + 1, seen_at = clock_timestamp(), stopped = false
     WHERE id = replica AND beats >= acknowledged;
    IF FOUND THEN
      RETURN state;
    END IF;
    DELETE FROM home;
    state := 'restored';
  END IF;
  -- The backup may be older than this key, which the recovery must retire all the same.
  IF state = 'restored' THEN
    INSERT INTO signing_keys VALUES (signing_key) ON CONFLICT DO NOTHING;
  END IF;
  RETURN state;
END $$;
