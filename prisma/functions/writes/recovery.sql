-- Makes this the home of data that was copied here, with no replica serving it.
CREATE OR REPLACE FUNCTION settle_in() RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM make_home();
  UPDATE replicas SET stopped = true WHERE NOT stopped;
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION begin_recovery(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE journal_head SET journal_id = (w->>'journalId')::uuid, recovered_at = at, recovering = true,
         lacked_seed_keys = ARRAY(SELECT jsonb_array_elements_text(w->'lackedSeedKeys'));
  UPDATE webhooks SET next_index = least(next_index, size), batch_end = NULL, claim = claim + 1, due_at = at,
         disabled_at = coalesce(disabled_at, at)
    FROM journal_head;
  -- Its address may have passed to others since the backup, and would swallow the credits.
  UPDATE wallets SET disabled_at = at, version = version + 1 WHERE disabled_at IS NULL;
  INSERT INTO signing_keys SELECT jsonb_array_elements_text(w->'signingKeys') ON CONFLICT DO NOTHING;
  UPDATE signing_keys SET retired_at = at WHERE retired_at IS NULL;
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION finish_recovery() RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE journal_head SET recovering = false;
  RETURN FOUND;
END $$;
