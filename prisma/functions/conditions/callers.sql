CREATE OR REPLACE FUNCTION token_works(token_hash text, moment timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN EXISTS (SELECT FROM tokens WHERE hash = token_hash AND unexpired(expires_at, moment));
END $$;

CREATE OR REPLACE FUNCTION idempotency_key_unused(key_id uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN NOT EXISTS (SELECT FROM idempotency_keys WHERE id = key_id);
END $$;

CREATE OR REPLACE FUNCTION player_unchanged(player uuid, version integer) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT standing_version = version FROM players WHERE id = player);
END $$;

CREATE OR REPLACE FUNCTION key_revocable(key_id uuid, successor uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN EXISTS (SELECT FROM staff_keys WHERE id = key_id AND belongings IS NULL)
     AND NOT EXISTS (SELECT FROM staff_keys WHERE id = successor AND NOT key_works(hash, at));
END $$;
