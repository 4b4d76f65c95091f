-- Whether a token or a key is still good at a moment. With no expiry it always is.
CREATE OR REPLACE FUNCTION unexpired(expires_at timestamptz, moment timestamptz) RETURNS boolean
LANGUAGE sql IMMUTABLE
AS $$
  SELECT (expires_at > moment) IS NOT FALSE
$$;
