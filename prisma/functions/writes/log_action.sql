-- Gives its mark for the journal.
CREATE OR REPLACE FUNCTION log_action(w jsonb, findings jsonb, at timestamptz) RETURNS journal_pending
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO operator_log (id, action, subject_id, details, actor_id, reason, request_id, before, after, created_at)
  SELECT id, action, "subjectId", details || coalesce(findings->'details', '{}'), "actorId", reason, "requestId",
         coalesce(before, findings->'before'), coalesce(after, findings->'after'), at
    FROM jsonb_to_record(w) AS (
           id uuid, action text, "subjectId" text, details jsonb, "actorId" text, reason text, "requestId" uuid,
           before jsonb, after jsonb);
  RETURN (NULL, at, w->>'id', NULL, 'action', NULL)::journal_pending;
END $$;
