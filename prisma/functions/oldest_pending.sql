-- The entries that have waited longest for an index. Their table keeps the pages of its largest backlog, such as an
-- upgrade's, and the planner would often read them all to find the few rows.
CREATE OR REPLACE FUNCTION oldest_pending(most integer) RETURNS SETOF journal_pending
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off
AS $$
BEGIN
  RETURN QUERY SELECT * FROM journal_pending ORDER BY id LIMIT most;
END $$;
