CREATE OR REPLACE FUNCTION create_webhook(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO webhooks (id, url, types, secret, next_index, made_by, due_at, created_at)
  SELECT *, at, at FROM jsonb_to_record(w)
      AS (id uuid, url text, types text[], secret text, "from" bigint, "madeBy" uuid);
  RETURN FOUND;
END $$;

-- Whoever chooses the address answers for the webhook. The delivery under way keeps its id.
CREATE OR REPLACE FUNCTION redirect_webhook(webhook uuid, new_url text, maker uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE webhooks
     SET url = new_url, made_by = CASE WHEN url = new_url THEN made_by ELSE maker END,
         claim = claim + 1, due_at = at, failures = 0, failing_since = NULL, max_bytes = NULL, disabled_at = NULL
   WHERE id = webhook;
  RETURN FOUND;
END $$;

-- The maker stays, or a new secret would save a leaked key's webhook from ending with that key.
CREATE OR REPLACE FUNCTION rotate_webhook(webhook uuid, new_secret text, overlap_until timestamptz, at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  UPDATE webhooks
     SET secret = new_secret, old_secret_until = overlap_until, old_secret = CASE WHEN overlap_until > at THEN secret END
   WHERE id = webhook;
  RETURN FOUND;
END $$;

-- With no index it only resumes, and the delivery that failed keeps its id.
CREATE OR REPLACE FUNCTION rewind_webhook(webhook uuid, journal_index bigint, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE webhooks
     SET next_index = coalesce(journal_index, next_index), rewinds = rewinds + (journal_index IS NOT NULL)::integer,
         batch_end = CASE WHEN journal_index IS NULL THEN batch_end END,
         claim = claim + 1, due_at = at, failures = 0, failing_since = NULL, max_bytes = NULL, disabled_at = NULL
   WHERE id = webhook;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION disable_webhook(webhook uuid, error text, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE webhooks
     SET disabled_at = at, claim = claim + 1, failures = failures + 1, failing_since = coalesce(failing_since, at),
         last_error = error, last_error_at = at
   WHERE id = webhook;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION delete_webhook(webhook uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM webhooks WHERE id = webhook;
  RETURN FOUND;
END $$;
