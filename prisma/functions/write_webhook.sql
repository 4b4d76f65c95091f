-- The part of `commit_commands` that writes a webhook: see src/store/writes/webhook-change.ts. It gives false, having
-- written nothing, if the webhook has gone or is not as it was read, or there is no room for a new one.
CREATE OR REPLACE FUNCTION write_webhook(part jsonb, at timestamptz, maker uuid) RETURNS boolean
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  this uuid := part->>'id';
BEGIN
  CASE part->>'does'
  WHEN 'create' THEN
    PERFORM pg_advisory_xact_lock(2121, 2);
    INSERT INTO webhooks (id, url, types, secret, next_index, due_at, created_at, made_by)
    SELECT *, at, at, maker FROM jsonb_to_record(part) AS (id uuid, url text, types text[], secret text, "from" bigint)
     WHERE (SELECT count(*) FROM webhooks) < (part->'maxWebhooks')::integer;
  WHEN 'redirect' THEN
    -- Whoever chooses the address answers for the webhook. The delivery under way keeps its id.
    UPDATE webhooks
       SET url = part->>'url', made_by = CASE WHEN url = part->>'url' THEN made_by ELSE maker END,
           claim = claim + 1, due_at = at, failures = 0, failing_since = NULL, max_bytes = NULL, disabled_at = NULL
     WHERE id = this;
  WHEN 'rotate' THEN
    -- The maker stays, or a new secret would save a leaked key's webhook from ending with that key.
    UPDATE webhooks
       SET secret = part->>'secret', old_secret_until = (part->>'oldSecretUntil')::timestamptz,
           old_secret = CASE WHEN (part->>'oldSecretUntil')::timestamptz > at THEN secret END
     WHERE id = this;
  WHEN 'rewind' THEN
    -- With no `from` it only resumes, and the delivery that failed keeps its id.
    UPDATE webhooks
       SET next_index = coalesce((part->'from')::bigint, next_index), rewinds = rewinds + (part ? 'from')::integer,
           batch_end = CASE WHEN NOT part ? 'from' THEN batch_end END,
           claim = claim + 1, due_at = at, failures = 0, failing_since = NULL, max_bytes = NULL, disabled_at = NULL
     WHERE id = this AND next_index >= least(coalesce((part->'from')::bigint, 0), (part->'wasNext')::bigint);
  WHEN 'disable' THEN
    UPDATE webhooks
       SET disabled_at = at, claim = claim + 1, failures = failures + 1, failing_since = coalesce(failing_since, at),
           last_error = part->>'error', last_error_at = at
     WHERE id = this AND claim = (part->'claim')::bigint;
  WHEN 'delete' THEN
    DELETE FROM webhooks WHERE id = this;
  END CASE;
  RETURN FOUND;
END $$;
