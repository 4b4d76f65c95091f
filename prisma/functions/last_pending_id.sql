-- The highest id that waits for an index. It is pinned to the primary key for the same reason as `oldest_pending`.
CREATE OR REPLACE FUNCTION last_pending_id() RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off
AS $$
BEGIN
  RETURN (SELECT id FROM journal_pending ORDER BY id DESC LIMIT 1);
END $$;
