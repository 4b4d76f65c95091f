-- The player's open private session at a table, and of several the one last played. A tournament's is never one.
CREATE OR REPLACE FUNCTION session_to_resume(player uuid, at_table text) RETURNS uuid
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN (
    SELECT id FROM sessions
     WHERE owner_id = player AND status = 'open' AND table_id = at_table AND NOT shared AND tournament_id IS NULL
     ORDER BY array_position((SELECT recent_sessions FROM players WHERE id = player), id), id DESC LIMIT 1);
END $$;
