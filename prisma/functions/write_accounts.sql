-- The part of `commit_commands` that writes all but sessions. It gives false, having written
-- nothing, if the row that the change is about is no longer as it was read.
CREATE OR REPLACE FUNCTION write_accounts(change jsonb) RETURNS boolean
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  at timestamptz := change->>'at';
  part jsonb;
  holders uuid[];
  -- The named key that answers for whatever this change makes.
  maker uuid := (SELECT id FROM staff_keys WHERE hash = change->>'staffKeyHash');
BEGIN
  IF change ? 'table' THEN
    part := change->'table';
    UPDATE tables
       SET name = part->>'name', paused = (part->'paused')::boolean, live = (part->'live')::boolean,
           retired_at = (part->>'retiredAt')::timestamptz
     WHERE id = part->>'id' AND retired_at IS NULL
       AND name = part->'was'->>'name' AND paused = (part->'was'->'paused')::boolean
       AND live = (part->'was'->'live')::boolean;
    RETURN FOUND;
  ELSIF change ? 'webhook' THEN
    RETURN write_webhook(change->'webhook', at, maker);
  ELSIF change ? 'recovery' THEN
    RETURN begin_recovery(change->'recovery', at);
  ELSIF change ? 'revokedKeyId' THEN
    UPDATE staff_keys SET revoked_at = at WHERE id = (change->>'revokedKeyId')::uuid AND revoked_at IS NULL;
    RETURN FOUND;
  ELSIF change ? 'endedTokenHash' THEN
    DELETE FROM tokens WHERE hash = change->>'endedTokenHash';
    RETURN FOUND;
  ELSIF change ? 'usedLaunchHash' THEN
    DELETE FROM launches WHERE hash = change->>'usedLaunchHash' RETURNING made_by INTO maker;
    IF NOT FOUND THEN
      RETURN false;
    END IF;
  END IF;

  IF change ? 'newPlayer' THEN
    INSERT INTO players (id, name, external_id, sandbox, created_at)
    SELECT *, at FROM jsonb_to_record(change->'newPlayer') AS (id uuid, name text, "externalId" text, sandbox boolean);
  END IF;
  IF change ? 'player' THEN
    part := change->'player';
    UPDATE players
       SET name = coalesce(part->>'name', name), standing = coalesce(part->'standing', standing),
           external_id = CASE WHEN NOT part ? 'erased' THEN external_id END,
           erased_at = CASE WHEN part ? 'erased' THEN at ELSE erased_at END, standing_version = standing_version + 1
     WHERE id = (change->>'walletId')::uuid;
  END IF;
  IF change ? 'signedOutIds' THEN
    holders := ARRAY(SELECT jsonb_array_elements_text(change->'signedOutIds')::uuid);
    DELETE FROM tokens WHERE player_id = ANY (holders);
    DELETE FROM launches WHERE player_id = ANY (holders);
  END IF;
  IF change ? 'newToken' THEN
    part := change->'newToken';
    -- PostgreSQL 19 makes a join of NOT IN, and its plan for a small table reads every token.
    DELETE FROM tokens WHERE player_id = (part->>'playerId')::uuid AND hash <> ALL (ARRAY(
      SELECT hash FROM tokens WHERE player_id = (part->>'playerId')::uuid AND (expires_at > at) IS NOT FALSE
       ORDER BY created_at DESC, id DESC LIMIT (part->'maxLive')::integer - 1));
    INSERT INTO tokens (hash, player_id, id, expires_at, created_at, made_by)
    SELECT *, at, maker FROM jsonb_to_record(part) AS (hash text, "playerId" uuid, id uuid, "expiresAt" timestamptz);
  END IF;
  IF change ? 'newLaunch' THEN
    INSERT INTO launches
    SELECT *, maker FROM jsonb_to_record(change->'newLaunch')
      AS (hash text, "playerId" uuid, "tableId" text, "tokenSeconds" integer, "expiresAt" timestamptz);
  END IF;
  IF change ? 'newKey' THEN
    INSERT INTO staff_keys (id, hash, name, scopes, expires_at, created_at, made_by)
    SELECT *, at, maker FROM jsonb_to_record(change->'newKey')
      AS (id uuid, hash text, name text, scopes text[], "expiresAt" timestamptz);
  END IF;
  IF change ? 'endsOrphanedTokens' THEN
    PERFORM end_orphaned_tokens();
  END IF;
  IF change ? 'usedKeyId' THEN
    UPDATE staff_keys SET last_used_at = greatest(last_used_at, at) WHERE id = (change->>'usedKeyId')::uuid;
  END IF;
  IF change ? 'newTable' THEN
    INSERT INTO tables (
      id, name, rules, min_bet, max_bet, bet_step, seats, side_bets, max_side_bet, advice, bet_seconds, turn_seconds,
      live, created_at)
    SELECT *, at FROM jsonb_to_record(change->'newTable') AS (
             id text, name text, rules jsonb, "minBet" integer, "maxBet" integer, "betStep" integer, seats integer,
             "sideBets" text[], "maxSideBet" integer, advice boolean, "betSeconds" integer, "turnSeconds" integer,
             live boolean);
  END IF;
  RETURN true;
END $$;
