-- The part of `commit_commands` that writes a webhook: see `WebhookChange` in src/commands/webhook-change.ts. It gives false,
-- having written nothing, if the webhook has gone or there is no room for a new one.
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
  WHEN 'rotate' THEN
    UPDATE webhooks
       SET secret = part->>'secret', old_secret_until = (part->>'oldSecretUntil')::timestamptz,
           old_secret = CASE WHEN (part->>'oldSecretUntil')::timestamptz > at THEN secret END
     WHERE id = this;
  WHEN 'rewind' THEN
    -- With no `from` it only resumes, and the delivery that failed keeps its id.
    UPDATE webhooks
       SET next_index = coalesce((part->'from')::bigint, next_index), rewinds = rewinds + (part ? 'from')::integer,
           batch_end = CASE WHEN NOT part ? 'from' THEN batch_end END,
           claim = claim + 1, due_at = at, failures = 0, disabled_at = NULL
     WHERE id = this;
  WHEN 'delete' THEN
    DELETE FROM webhooks WHERE id = this;
  END CASE;
  RETURN FOUND;
END $$;
