-- The part of `commit_commands` that makes players, tokens and tables.
CREATE OR REPLACE FUNCTION write_accounts(change jsonb) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  at timestamptz := change->>'at';
BEGIN
  IF change ? 'newPlayer' THEN
    INSERT INTO players (id, name, external_id, sandbox, created_at)
    SELECT *, at FROM jsonb_to_record(change->'newPlayer') AS (id uuid, name text, "externalId" text, sandbox boolean);
  END IF;
  IF change ? 'signedOutIds' THEN
    DELETE FROM tokens WHERE player_id = ANY (ARRAY(SELECT jsonb_array_elements_text(change->'signedOutIds')::uuid));
  END IF;
  IF change ? 'newToken' THEN
    INSERT INTO tokens VALUES (change->'newToken'->>'hash', (change->'newToken'->>'playerId')::uuid);
  END IF;
  IF change ? 'newTable' THEN
    INSERT INTO tables (
      id, name, rules, min_bet, max_bet, bet_step, seats, side_bets, max_side_bet, advice, bet_seconds, turn_seconds,
      created_at)
    SELECT *, at FROM jsonb_to_record(change->'newTable') AS (
             id text, name text, rules jsonb, "minBet" integer, "maxBet" integer, "betStep" integer, seats integer,
             "sideBets" text[], "maxSideBet" integer, advice boolean, "betSeconds" integer, "turnSeconds" integer);
  END IF;
END $$;
