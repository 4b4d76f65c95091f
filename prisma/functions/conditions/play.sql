CREATE OR REPLACE FUNCTION session_unchanged(session uuid, its_version integer, changed_ms float8) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM sessions
    WHERE id = session AND version = its_version AND epoch_ms(changed_at) = changed_ms FOR NO KEY UPDATE;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION funds_within(account uuid, at_least bigint, at_most bigint, loss_limits jsonb, at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  funds bigint;
BEGIN
  SELECT least(CASE WHEN wallet_id IS NULL THEN balance ELSE 9007199254740991 END, allowance_of(a, loss_limits, at))
    INTO funds FROM accounts a WHERE id = account;
  RETURN FOUND AND funds BETWEEN coalesce(at_least, funds) AND coalesce(at_most, funds);
END $$;

CREATE OR REPLACE FUNCTION rounds_apart(account uuid, seconds integer, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT (last_round_at + seconds * interval '1 second' <= at) IS NOT FALSE FROM accounts WHERE id = account);
END $$;

CREATE OR REPLACE FUNCTION sitting_shorter(account uuid, minutes integer, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT (still_sitting(last_round_at, at) AND sitting_since + minutes * interval '1 minute' <= at) IS NOT TRUE
            FROM accounts WHERE id = account);
END $$;

-- No limit counts a tournament's.
CREATE OR REPLACE FUNCTION open_rounds_of(player uuid) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT count(*) FROM open_stakes o
           WHERE player_id = player AND (SELECT tournament_id FROM sessions WHERE id = o.session_id) IS NULL);
END $$;

-- By the times that the history shows, these were still open at `at`, so an audit would count them.
CREATE OR REPLACE FUNCTION rounds_settled_since(player uuid, at timestamptz, moment timestamptz) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
  -- OFFSET keeps the plan from reading all of the player's history.
  RETURN (SELECT count(DISTINCT round_id)
            FROM (SELECT round_id, player_id, tournament_id FROM round_seats
                   WHERE settled_at > at AND settled_at <= moment OFFSET 0) lately
           WHERE player_id = player AND tournament_id IS NULL);
END $$;

CREATE OR REPLACE FUNCTION open_sessions_of(player uuid) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT count(*) FROM sessions WHERE owner_id = player AND status = 'open');
END $$;
