-- The sequence of a player's last ledger entry before a moment, or 0. A player's times never go back, so it is
-- found by halving, and the ledger needs no index for it.
CREATE OR REPLACE FUNCTION last_entry_before(player uuid, last_sequence integer, moment timestamptz) RETURNS integer
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
DECLARE
  low integer := 0;
  high integer := last_sequence;
  middle integer;
BEGIN
  WHILE low < high LOOP
    middle := high - (high - low) / 2;
    IF (SELECT created_at >= moment FROM ledger
         WHERE player_id = player AND sequence <= middle ORDER BY sequence DESC LIMIT 1) THEN
      high := middle - 1;
    ELSE
      low := middle;
    END IF;
  END LOOP;
  RETURN low;
END $$;
