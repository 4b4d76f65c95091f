-- Writes a batch of changes in one transaction: see src/store/writes/change.ts. It gives a row for each change
-- written. One that is missing had a condition that does not hold. A write that fails undoes the whole batch.
-- Locks are taken in one order: that of revocations and tables, the accounts, and then the sessions, by which `changes` is sorted.
-- A connection keeps its plans, so they are pinned to index look-ups: one made on small tables would scan large ones.
-- The functions in conditions/ and writes/ are called only from here, and so run with these settings.
CREATE OR REPLACE FUNCTION commit_changes(
  changes jsonb, revocation_lock text, account_ids uuid[], lock_wait text, max_age_ms integer)
RETURNS TABLE (n integer, now float8, balance float8, allowance float8, sequence integer, "entryAt" float8)
LANGUAGE plpgsql SET search_path FROM CURRENT
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
AS $$
DECLARE
  change jsonb;
  part jsonb;
  earliest float8;
  moment timestamptz;
  at timestamptz;
  entry ledger;
  -- What only a write can find out, by the id of its account or key, for a log entry that asks for it.
  findings jsonb;
  -- Gathered, since starting an INSERT costs more than a row of it.
  entries ledger[];
  keys idempotency_keys[];
  settled jsonb[];
  marks journal_pending[];
BEGIN
  -- Whoever closes the books waits for the holders of the shared lock, who may not have seen them close.
  PERFORM set_config('lock_timeout', lock_wait, true), pg_advisory_xact_lock_shared(2121, 1), require_home(changes);
  IF revocation_lock = 'exclusive' THEN
    PERFORM pg_advisory_xact_lock(2121, 5);
  ELSIF revocation_lock = 'shared' THEN
    PERFORM pg_advisory_xact_lock_shared(2121, 5);
  END IF;
  -- FOR UPDATE would fight the foreign keys' locks.
  PERFORM FROM accounts WHERE id = ANY (account_ids) ORDER BY id FOR NO KEY UPDATE;
  SELECT epoch_ms(closed_until) INTO earliest FROM books WHERE id = 1;
  now := greatest(earliest, epoch_ms(service_now()));
  moment := to_timestamp(now / 1000);
  earliest := greatest(earliest, now - max_age_ms);

  <<each_change>>
  FOR place IN 0 .. jsonb_array_length(changes) - 1 LOOP
    change := changes->place;
    at := change->>'at';
    CONTINUE WHEN (change->'decidedAt')::float8 NOT BETWEEN earliest AND now;
    -- That condition reads the rounds that were just settled.
    IF settled IS NOT NULL AND change->'conditions' @> '[{"kind": "open-rounds"}]' THEN
      PERFORM store_rounds(settled);
      settled := NULL;
    END IF;
    FOR i IN 0 .. jsonb_array_length(change->'conditions') - 1 LOOP
      CONTINUE each_change WHEN holds(change->'conditions'->i, at, moment) IS NOT TRUE;
    END LOOP;

    findings := '{}';
    FOR i IN 0 .. jsonb_array_length(change->'writes') - 1 LOOP
      part := change->'writes'->i;
      CASE part->>'kind'
      WHEN 'move-chips' THEN
        entry := move_chips(part, at);
        -- An entry is dated no earlier than the account's last, and a period's end must not part it from its event.
        IF entry.created_at > at AND entry.round_id IS NOT NULL
           AND date_trunc('minute', entry.created_at) > at AND entry.created_at <= moment THEN
          RAISE SQLSTATE 'BJ001' USING MESSAGE = 'the account has moved in a later minute';
        END IF;
        entries := entries || entry;
        CONTINUE WHEN entry.round_id IS NOT NULL;
        marks := marks || (NULL, entry.created_at, entry.player_id, entry.sequence, 'transfer', NULL)::journal_pending;
        findings := with_balances(findings, entry);
      WHEN 'settle-round' THEN
        marks := marks || settle_round(part->'round');
        settled := settled || (part->'round');
      WHEN 'revoke-key' THEN
        findings := findings || jsonb_build_object(part->>'id', jsonb_build_object('details', revoke_key(part, at)));
      WHEN 'log' THEN
        marks := marks || log_action(part, findings, at, moment);
      ELSE
        IF NOT write_row(part, at) THEN
          RAISE SQLSTATE 'BJ001' USING MESSAGE = 'the row to be written has gone';
        END IF;
      END CASE;
    END LOOP;

    SELECT coalesce(wallet_balance, a.balance), allowance_of(a, change->'funds'->'lossLimits', at), last_sequence,
           epoch_ms(last_entry_at)
      INTO balance, allowance, sequence, "entryAt" FROM accounts a WHERE id = (change->'funds'->>'accountId')::uuid;
    IF change ? 'key' THEN
      part := change->'key';
      keys := keys || (part->>'id', part->>'fingerprint', at + (part->'lifetimeMs')::float8 * interval '1 ms',
                       balance, sequence, part->>'reply', allowance)::idempotency_keys;
    END IF;
    n := place;
    RETURN NEXT;
  END LOOP;

  IF entries IS NOT NULL THEN
    INSERT INTO ledger SELECT * FROM unnest(entries);
  END IF;
  IF keys IS NOT NULL THEN
    INSERT INTO idempotency_keys SELECT * FROM unnest(keys);
  END IF;
  IF settled IS NOT NULL THEN
    PERFORM store_rounds(settled);
  END IF;
  -- The ids are drawn under the locks, so they follow the order of each account and each session.
  IF marks IS NOT NULL THEN
    INSERT INTO journal_pending (at, subject_id, sequence, type, hash)
    SELECT m.at, m.subject_id, m.sequence, m.type, m.hash FROM unnest(marks) m;
  END IF;
END $$;
