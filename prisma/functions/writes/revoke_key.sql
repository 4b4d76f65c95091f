-- Revokes a key, and ends all that it made or hands that over. It gives their counts.
CREATE OR REPLACE FUNCTION revoke_key(w jsonb, at timestamptz) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
  this uuid := w->>'id';
  successor uuid := w->>'successorId';
  hands_over boolean := w->'handsOver';
  family uuid[];
  counts jsonb;
BEGIN
  PERFORM FROM staff_keys WHERE id = this;
  IF NOT FOUND THEN
    RAISE no_data_found;
  END IF;
  -- A key often makes its own successor, which must not end up below itself.
  IF successor = ANY (key_family(this)) THEN
    UPDATE staff_keys SET made_by = (SELECT made_by FROM staff_keys WHERE id = this) WHERE id = successor;
  END IF;

  family := key_family(this);
  counts := jsonb_build_object(
    'keys', (SELECT count(*) FROM staff_keys WHERE id = ANY (family) AND id <> this AND key_works(hash, at)),
    -- Bounded, so that no number of tokens can make a revocation time out.
    'tokens', (SELECT count(*) FROM (SELECT expires_at FROM tokens WHERE made_by = ANY (family) LIMIT 250000) t
                WHERE unexpired(expires_at, at)),
    'launches', (SELECT count(*) FROM launches WHERE made_by = ANY (family) AND expires_at > at),
    'webhooks', (SELECT count(*) FROM webhooks WHERE made_by = ANY (family)),
    'wallets', (SELECT count(*) FROM wallets WHERE made_by = ANY (family) AND disabled_at IS NULL));

  IF hands_over THEN
    -- The key goes below its successor with all that it made, so no token need be rewritten.
    UPDATE staff_keys SET revoked_at = coalesce(revoked_at, at), belongings = 'handed-over', made_by = successor
     WHERE id = this;
  ELSE
    UPDATE staff_keys SET revoked_at = coalesce(revoked_at, at), belongings = 'ended' WHERE id = ANY (family);
    DELETE FROM launches WHERE made_by = ANY (family);
    WITH gone AS (DELETE FROM webhooks WHERE made_by = ANY (family) RETURNING id, next_index AS next)
    SELECT counts || jsonb_build_object('endedWebhooks', coalesce(jsonb_agg(gone), '[]')) INTO counts FROM gone;
    -- Its address could approve stakes that nobody pays for, and swallow the credits.
    UPDATE wallets SET disabled_at = at, version = version + 1 WHERE made_by = ANY (family) AND disabled_at IS NULL;
    PERFORM end_orphaned_tokens();
    -- Those work until their step comes, which an audit must not take for a breach.
    IF orphaned_tokens(1) <> '{}' THEN
      counts := counts || '{"tokensLeft": true}';
    END IF;
  END IF;
  RETURN counts;
END $$;
