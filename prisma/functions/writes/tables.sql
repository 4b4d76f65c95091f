CREATE OR REPLACE FUNCTION create_table(terms jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO tables (
    id, name, rules, min_bet, max_bet, bet_step, seats, side_bets, max_side_bet, advice, bet_seconds, turn_seconds,
    live, currency, brand, created_at)
  SELECT *, at FROM jsonb_to_record(terms) AS (
           id text, name text, rules jsonb, "minBet" integer, "maxBet" integer, "betStep" integer, seats integer,
           "sideBets" text[], "maxSideBet" integer, advice boolean, "betSeconds" integer, "turnSeconds" integer,
           live boolean, currency text, brand text);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION change_table(table_id text, new_name text, is_paused boolean, is_live boolean, at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tables SET name = new_name, paused = is_paused, live = is_live, changed_at = at
   WHERE id = table_id AND retired_at IS NULL;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION retire_table(table_id text, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tables SET retired_at = at WHERE id = table_id AND retired_at IS NULL;
  RETURN FOUND;
END $$;
