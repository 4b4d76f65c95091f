CREATE OR REPLACE FUNCTION create_tournament(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO tournaments (
    id, chips, name, table_id, brand, starts_at, ends_at, rounds, starting_chips, entry_fee, added_prize,
    prize_percents, max_entrants, invited, created_at)
  SELECT (w->>'id')::uuid, w->>'chips', *, at FROM jsonb_to_record(w->'terms') AS (
           name text, "tableId" text, brand text, "startsAt" timestamptz, "endsAt" timestamptz, rounds integer,
           "startingChips" bigint, "entryFee" bigint, "addedPrize" bigint, "prizePercents" float8[],
           "maxEntrants" integer, invited jsonb);
  RETURN FOUND;
END $$;

-- The tournament's row stays locked until the commit, so the journal has the entries in the order of their numbers.
CREATE OR REPLACE FUNCTION enter_tournament(tournament uuid, w jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  WITH counted AS (UPDATE tournaments SET entrants = entrants + 1 WHERE id = tournament RETURNING entrants)
  INSERT INTO tournament_entries (tournament_id, number, player_id, session_id, chips, final_chips, rounds_left)
  SELECT tournament, * FROM counted, jsonb_to_record(w) AS (
           "playerId" uuid, "sessionId" uuid, chips bigint, "finalChips" bigint, "roundsLeft" integer);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION score_entry(tournament uuid, w jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tournament_entries
     SET session_id = (w->>'sessionId')::uuid, chips = (w->'chips')::bigint, final_chips = (w->'finalChips')::bigint,
         rounds_left = (w->'roundsLeft')::integer
   WHERE tournament_id = tournament AND player_id = (w->>'playerId')::uuid AND prize IS NULL;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION note_tournament_bet(tournament uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tournaments SET has_bets = true WHERE id = tournament AND NOT has_bets;
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION close_tournament(tournament uuid, cancels boolean, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tournaments SET closed_at = at, cancelled = cancels WHERE id = tournament AND closed_at IS NULL;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION pay_entries(tournament uuid, prizes jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  more integer := jsonb_array_length(prizes);
BEGIN
  FOR i IN 0 .. more - 1 LOOP
    UPDATE tournament_entries SET prize = (prizes->i->'prize')::bigint
     WHERE tournament_id = tournament AND player_id = (prizes->i->>'playerId')::uuid AND prize IS NULL;
    IF NOT FOUND THEN
      RETURN false;
    END IF;
  END LOOP;
  UPDATE tournaments SET paid = paid + more, settled_at = CASE WHEN paid + more = entrants THEN at END
   WHERE id = tournament;
  RETURN FOUND;
END $$;
