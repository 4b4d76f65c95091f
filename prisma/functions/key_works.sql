-- Whether a named staff key is neither revoked nor expired.
CREATE OR REPLACE FUNCTION key_works(key_hash text, moment timestamptz) RETURNS boolean
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN EXISTS (
    SELECT FROM staff_keys WHERE hash = key_hash AND revoked_at IS NULL AND unexpired(expires_at, moment));
END $$;
