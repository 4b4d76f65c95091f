CREATE OR REPLACE FUNCTION create_session(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO sessions (
    id, table_id, owner_id, shared, sandbox, currency, brand, tournament_id, status, version, due_at, seated, state,
    viewers, changed_at)
  SELECT *, at FROM jsonb_to_record(w) AS (
           id uuid, "tableId" text, "ownerId" uuid, shared boolean, sandbox boolean, currency text, brand text,
           "tournamentId" uuid, status text, version integer, "dueAt" timestamptz, seated uuid[], state text,
           viewers uuid[]);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION update_session(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  due timestamptz := w->>'dueAt';
BEGIN
  -- A due time still ahead is only brought forward: left alone, the update touches no index.
  UPDATE sessions
     SET version = version + 1, status = w->>'status', round_id = (w->>'roundId')::uuid, changed_at = at,
         seated = (w->>'seated')::uuid[], state = w->>'state',
         due_at = CASE WHEN due_at > at AND due_at < due THEN due_at ELSE due END
   WHERE id = (w->>'id')::uuid AND version = (w->'version')::integer - 1;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION invite_players(w jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE sessions SET version = version + 1, state = w->>'state', viewers = (w->>'viewers')::uuid[]
   WHERE id = (w->>'id')::uuid AND version = (w->'version')::integer - 1;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION give_up_session(session uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE sessions SET status = 'closed', version = version + 1, due_at = NULL WHERE id = session AND status = 'open';
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION join_session(player uuid, session uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO session_players VALUES (player, session) ON CONFLICT DO NOTHING;
  RETURN make_current(player, session);
END $$;

CREATE OR REPLACE FUNCTION reveal_seed(session uuid, shoe integer, seed text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO revealed_seeds VALUES (session, shoe, seed);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION open_stake(round uuid, player uuid, session uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO open_stakes VALUES (round, player, session);
  RETURN FOUND;
END $$;

-- Gives its mark for the journal. `store_rounds` then adds all of the batch's rounds to the history.
CREATE OR REPLACE FUNCTION settle_round(round jsonb) RETURNS journal_pending
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM open_stakes WHERE round_id = (round->>'id')::uuid;
  RETURN (NULL, round->>'settledAt', round->>'id', NULL, 'round', decode(round->>'hash', 'hex'))::journal_pending;
END $$;
