-- Tokens that are still there, though the key that made them has ended with its belongings.
CREATE OR REPLACE FUNCTION orphaned_tokens(most integer) RETURNS text[]
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off
AS $$
BEGIN
  RETURN ARRAY(
    SELECT t.hash FROM staff_keys k, LATERAL (SELECT hash FROM tokens WHERE made_by = k.id LIMIT most) t
     WHERE k.belongings = 'ended' LIMIT most);
END $$;
