-- Puts a session first among the player's recent ones. If it is first already, nothing is written.
-- Only a new one makes the list longer, so only then are those dropped that the player no longer sits in.
CREATE OR REPLACE FUNCTION make_current(player uuid, session uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  recent uuid[];
BEGIN
  SELECT recent_sessions INTO recent FROM players WHERE id = player;
  IF recent[1] = session THEN
    RETURN true;
  ELSIF session = ANY (recent) THEN
    recent := array_remove(recent, session);
  ELSE
    recent := ARRAY(
      SELECT id FROM unnest(recent) WITH ORDINALITY AS r (id, place) WHERE sits_in(player, id) ORDER BY place LIMIT 199);
  END IF;
  UPDATE players SET recent_sessions = session || recent WHERE id = player;
  RETURN FOUND;
END $$;
