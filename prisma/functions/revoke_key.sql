-- The part of `commit_commands` that revokes a key: see `Revocation` in src/store/writes/change.ts. It counts what ended
-- or was handed over. It gives null, having written nothing, if the key or its successor is no longer as it was read.
CREATE OR REPLACE FUNCTION revoke_key(part jsonb, at timestamptz) RETURNS jsonb
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
DECLARE
  this uuid := part->>'id';
  successor uuid := part->>'successorId';
  hands_over boolean := part->'handsOver';
  family uuid[];
  counts jsonb;
BEGIN
  IF NOT EXISTS (SELECT FROM staff_keys WHERE id = this AND belongings IS NULL)
     OR EXISTS (SELECT FROM staff_keys WHERE id = successor AND NOT key_works(hash, at)) THEN
    RETURN NULL;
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
                WHERE (expires_at > at) IS NOT FALSE),
    'launches', (SELECT count(*) FROM launches WHERE made_by = ANY (family) AND expires_at > at),
    'webhooks', (SELECT count(*) FROM webhooks WHERE made_by = ANY (family)));

  IF hands_over THEN
    -- The key goes below its successor with all that it made, so no token need be rewritten.
    UPDATE staff_keys SET revoked_at = coalesce(revoked_at, at), belongings = 'handed-over', made_by = successor
     WHERE id = this;
  ELSE
    UPDATE staff_keys SET revoked_at = coalesce(revoked_at, at), belongings = 'ended' WHERE id = ANY (family);
    DELETE FROM launches WHERE made_by = ANY (family);
    WITH gone AS (DELETE FROM webhooks WHERE made_by = ANY (family) RETURNING id, next_index AS next)
    SELECT counts || jsonb_build_object('endedWebhooks', coalesce(jsonb_agg(gone), '[]')) INTO counts FROM gone;
    PERFORM end_orphaned_tokens();
  END IF;
  RETURN counts;
END $$;
