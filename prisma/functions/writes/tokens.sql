CREATE OR REPLACE FUNCTION create_token(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  player uuid := w->>'playerId';
BEGIN
  -- PostgreSQL 19 makes a join of NOT IN, and its plan for a small table reads every token.
  DELETE FROM tokens WHERE player_id = player AND hash <> ALL (ARRAY(
    SELECT hash FROM tokens WHERE player_id = player AND unexpired(expires_at, at)
     ORDER BY created_at DESC, id DESC LIMIT (w->'maxLive')::integer - 1));
  INSERT INTO tokens (hash, id, expires_at, made_by, player_id, created_at)
  SELECT *, player, at FROM jsonb_to_record(w) AS (hash text, id uuid, "expiresAt" timestamptz, "madeBy" uuid);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION end_token(token_hash text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM tokens WHERE hash = token_hash;
  RETURN FOUND;
END $$;

-- One step, since a back end's key may have made more tokens than a statement has time to delete.
CREATE OR REPLACE FUNCTION end_orphaned_tokens() RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  orphans text[] := orphaned_tokens(5000);
BEGIN
  DELETE FROM tokens WHERE hash = ANY (orphans);
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION create_launch(w jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO launches (hash, player_id, table_id, token_seconds, expires_at, made_by, language, return_url)
  SELECT * FROM jsonb_to_record(w) AS (
           hash text, "playerId" uuid, "tableId" text, "tokenSeconds" integer, "expiresAt" timestamptz, "madeBy" uuid,
           language text, "returnUrl" text);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION use_launch(code_hash text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM launches WHERE hash = code_hash;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION sign_out(holders uuid[]) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM tokens WHERE player_id = ANY (holders);
  DELETE FROM launches WHERE player_id = ANY (holders);
  RETURN true;
END $$;
