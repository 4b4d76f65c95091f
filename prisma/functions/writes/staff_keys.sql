CREATE OR REPLACE FUNCTION create_key(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO staff_keys (id, hash, name, scopes, expires_at, made_by, created_at)
  SELECT *, at FROM jsonb_to_record(w)
      AS (id uuid, hash text, name text, scopes text[], "expiresAt" timestamptz, "madeBy" uuid);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION note_key_use(key_id uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE staff_keys SET last_used_at = greatest(last_used_at, at) WHERE id = key_id;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION revoke_key_alone(key_id uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE staff_keys SET revoked_at = coalesce(revoked_at, at) WHERE id = key_id;
  RETURN FOUND;
END $$;
