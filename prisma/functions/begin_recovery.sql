-- The part of `commit_commands` that `blackjack recover` uses: see `RecoveryChange` in src/store/writes/recovery-change.ts.
-- It gives false, having written nothing, if a replica has shown a sign of life, or a move is no longer all there is.
CREATE OR REPLACE FUNCTION begin_recovery(part jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
BEGIN
  IF part->>'does' = 'finish' THEN
    UPDATE journal_head SET recovering = false;
    RETURN true;
  END IF;

  -- The lock of `admit_replica`.
  PERFORM pg_advisory_xact_lock(2121, 2);
  IF replica_pulse() <> part->>'pulse' OR (part->>'does' = 'accept-move' AND (SELECT recovering FROM journal_head)) THEN
    RETURN false;
  END IF;
  PERFORM make_home();
  UPDATE replicas SET stopped = true WHERE NOT stopped;

  IF part->>'does' = 'begin' THEN
    UPDATE journal_head SET journal_id = (part->>'journalId')::uuid, recovered_at = at, recovering = true,
           lacked_seed_keys = ARRAY(SELECT jsonb_array_elements_text(part->'lackedSeedKeys'));
    UPDATE webhooks SET next_index = least(next_index, size), batch_end = NULL, claim = claim + 1, due_at = at,
           disabled_at = coalesce(disabled_at, at)
      FROM journal_head;
    INSERT INTO signing_keys SELECT jsonb_array_elements_text(part->'signingKeys') ON CONFLICT DO NOTHING;
    UPDATE signing_keys SET retired_at = at WHERE retired_at IS NULL;
  END IF;
  RETURN true;
END $$;
