-- Stops the commits of a replica that was left running over a restore, until its next heartbeat stops the replica.
CREATE OR REPLACE FUNCTION require_home(changes jsonb) RETURNS void
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  CASE database_state(NULL)
    WHEN 'restored' THEN
      IF changes->0->'recovery'->>'does' IN ('begin', 'accept-move') THEN RETURN; END IF;
    WHEN 'recovering' THEN
      IF NOT changes @? '$[*].tokenHash' THEN RETURN; END IF;
    ELSE
      RETURN;
  END CASE;
  RAISE object_not_in_prerequisite_state USING MESSAGE = 'the database awaits blackjack recover';
END $$;
