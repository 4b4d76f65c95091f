-- Whether the session is open, and is the player's private one or has a seat of the player's.
CREATE OR REPLACE FUNCTION sits_in(player uuid, session uuid) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT status = 'open' AND (NOT shared OR player = ANY (seated)) FROM sessions WHERE id = session);
END $$;

-- What `current` stands for: of the sessions that the player sits in, the one in which it last sat, bet or acted.
CREATE OR REPLACE FUNCTION current_session(player uuid) RETURNS uuid
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
DECLARE
  session uuid;
BEGIN
  FOREACH session IN ARRAY coalesce((SELECT recent_sessions FROM players WHERE id = player), '{}') LOOP
    IF sits_in(player, session) THEN
      RETURN session;
    END IF;
  END LOOP;
  RETURN NULL;
END $$;
