-- One step, since a back end's key may have made more tokens than a statement has time to delete.
CREATE OR REPLACE FUNCTION end_orphaned_tokens() RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  orphans text[] := orphaned_tokens(5000);
BEGIN
  DELETE FROM tokens WHERE hash = ANY (orphans);
END $$;
