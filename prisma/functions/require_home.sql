-- Stops the commits of a replica that was left running over a restore, until its next heartbeat stops the replica.
CREATE OR REPLACE FUNCTION require_home(changes jsonb) RETURNS void
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  CASE database_state(NULL)
    WHEN 'restored' THEN
      IF changes @? '$[0].writes[*] ? (@.kind == "settle-in")' THEN RETURN; END IF;
    WHEN 'recovering' THEN
      IF NOT changes @? '$[*].conditions[*] ? (@.kind == "token-works")' THEN RETURN; END IF;
    ELSE
      RETURN;
  END CASE;
  RAISE object_not_in_prerequisite_state USING MESSAGE = 'the database awaits blackjack recover';
END $$;
