-- The part of `commit_commands` that begins a recovery: see `RecoveryChange` in src/commands/recovery-change.ts.
CREATE OR REPLACE FUNCTION begin_recovery(part jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
BEGIN
  UPDATE journal_head SET journal_id = (part->>'journalId')::uuid, recovered_at = at;
  UPDATE webhooks SET next_index = least(next_index, size), batch_end = NULL, claim = claim + 1, due_at = at,
         disabled_at = coalesce(disabled_at, CASE WHEN (part->'disableWebhooks')::boolean THEN at END)
    FROM journal_head;
  RETURN true;
END $$;
