-- It locks no row, or every bet at a table would queue for its row.
-- A currency or a brand never changes, a table's or a player's, so it need not look at those again.
-- A bet that is dated before the last change is decided again, or the history could show it within a pause.
CREATE OR REPLACE FUNCTION table_open(table_id text, chips text, for_bet boolean, at timestamptz, moment timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT retired_at IS NULL AND (live OR chips = 'sandbox') AND NOT (paused AND for_bet)
                 AND (for_bet AND changed_at > at AND changed_at <= moment) IS NOT TRUE
            FROM tables WHERE id = table_id);
END $$;

CREATE OR REPLACE FUNCTION table_unchanged(table_id text, its_name text, is_paused boolean, is_live boolean)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM tables
    WHERE id = table_id AND retired_at IS NULL AND (name, paused, live) = (its_name, is_paused, is_live)
      FOR NO KEY UPDATE;
  RETURN FOUND;
END $$;
