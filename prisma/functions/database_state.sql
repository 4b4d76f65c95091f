-- Whether a replica with this signing key may serve: see `DatabaseState` in src/store/database/database-state.ts.
CREATE OR REPLACE FUNCTION database_state(signing_key text) RETURNS text
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN CASE
    WHEN (SELECT bool_and(place = place_of(tableoid, xmin)) FROM home) IS NOT TRUE THEN 'restored'
    WHEN (SELECT recovering FROM journal_head WHERE id = 1) THEN 'recovering'
    WHEN EXISTS (SELECT FROM signing_keys WHERE public_key = signing_key AND retired_at IS NOT NULL) THEN 'key-retired'
    ELSE 'ready' END;
END $$;
