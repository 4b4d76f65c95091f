-- Notes an account's balance before its first transfer in a change, and after its last.
CREATE OR REPLACE FUNCTION with_balances(findings jsonb, entry ledger) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
  account text := entry.player_id;
BEGIN
  RETURN findings || jsonb_build_object(account, jsonb_build_object(
    'before', coalesce(findings->account->'before', jsonb_build_object('balance', entry.balance_after - entry.amount)),
    'after', jsonb_build_object('balance', entry.balance_after)));
END $$;

-- Gives its mark for the journal. `moment` is read under the locks, so a bet with a later time has met this change.
CREATE OR REPLACE FUNCTION log_action(w jsonb, findings jsonb, at timestamptz, moment timestamptz)
RETURNS journal_pending LANGUAGE plpgsql AS $$
DECLARE
  gained jsonb := findings->(w->>'findingsOf');
BEGIN
  IF w ? 'findingsOf' AND gained IS NULL THEN
    RAISE no_data_found;
  END IF;
  INSERT INTO operator_log (
    id, action, subject_id, details, actor_id, reason, request_id, before, after, created_at, committed_at)
  SELECT id, action, "subjectId", details || coalesce(gained->'details', '{}'), "actorId", reason, "requestId",
         coalesce(gained->'before', before), coalesce(gained->'after', after), at, moment
    FROM jsonb_to_record(w) AS (
           id uuid, action text, "subjectId" text, details jsonb, "actorId" text, reason text, "requestId" uuid,
           before jsonb, after jsonb);
  RETURN (NULL, at, w->>'id', NULL, 'action', NULL)::journal_pending;
END $$;
