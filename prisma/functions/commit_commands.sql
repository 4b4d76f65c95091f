-- Writes a batch of changes in one transaction: see `Change` in src/store/writes/change.ts. It only checks bounds.
-- It gives a row for each change written. One that is missing was decided on something that no longer holds.
-- Locks are taken in one order: the wallets, sorted, and then the sessions, by which `changes` is sorted.
-- A connection keeps its plans, so they are pinned to index look-ups: one made on small tables would scan large ones.
CREATE OR REPLACE FUNCTION commit_commands(
  changes jsonb, state_lines text, wallet_ids uuid[], lock_wait text, max_age_ms integer)
RETURNS TABLE (n integer, now float8, balance float8, allowance float8, sequence integer, "entryAt" float8)
LANGUAGE plpgsql SET search_path FROM CURRENT
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
AS $$
DECLARE
  states text[] := string_to_array(state_lines, E'\n');
  change jsonb;
  part jsonb;
  earliest float8;
  moment timestamptz;
  at timestamptz;
  wallet_id uuid;
  this_session uuid;
  holds boolean;
  funds float8;
  balance_before float8;
  lost bigint;
  moved record;
  -- Gathered, since starting an INSERT costs more than a row of it.
  entries ledger[];
  keys idempotency_keys[];
  settled jsonb[];
  marks journal_pending[];
BEGIN
  -- Whoever closes the books waits for the holders of the shared lock, who may not have seen them close.
  PERFORM set_config('lock_timeout', lock_wait, true), pg_advisory_xact_lock_shared(2121, 1);
  -- A replica that was left running over a restore writes nothing.
  PERFORM require_home(changes);
  -- FOR UPDATE would fight the foreign keys' locks.
  PERFORM FROM players WHERE id = ANY (wallet_ids) ORDER BY id FOR NO KEY UPDATE;
  SELECT epoch_ms(closed_until) INTO earliest FROM books WHERE id = 1;
  now := greatest(earliest, epoch_ms(service_now()));
  moment := to_timestamp(now / 1000);
  earliest := greatest(earliest, now - max_age_ms);

  FOR place IN 0 .. jsonb_array_length(changes) - 1 LOOP
    change := changes->place;
    at := change->>'at';
    wallet_id := change->>'walletId';

    -- First all that can turn a change down, since nothing written here is undone.
    CONTINUE WHEN (change->'decidedAt')::float8 NOT BETWEEN earliest AND now;
    SELECT (SELECT p.balance FROM players p
             WHERE p.id = wallet_id AND standing_version = (change->'standingVersion')::integer),
           (NOT change ? 'tokenHash' OR EXISTS (
              SELECT FROM tokens WHERE hash = change->>'tokenHash' AND (expires_at > moment) IS NOT FALSE))
           AND NOT EXISTS (SELECT FROM idempotency_keys WHERE id = (change->'key'->>'id')::uuid)
      INTO balance, holds;
    CONTINUE WHEN NOT holds OR (wallet_id IS NOT NULL AND balance IS NULL);
    -- A revocation waits for whatever a key is making, and holds up what follows, so that it misses nothing.
    IF change ? 'revocation' THEN
      PERFORM pg_advisory_xact_lock(2121, 5);
    ELSIF change ?| '{staffKeyHash,usedLaunchHash}' THEN
      PERFORM pg_advisory_xact_lock_shared(2121, 5);
    END IF;
    IF change ? 'staffKeyHash' THEN
      CONTINUE WHEN NOT key_works(change->>'staffKeyHash', moment);
    END IF;
    allowance := NULL;
    IF change ? 'limits' THEN
      part := change->'limits';
      SELECT least((part->'dailyLoss')::bigint - loss_in('day', day_loss, last_entry_at, at),
                   (part->'weeklyLoss')::bigint - loss_in('week', week_loss, last_entry_at, at),
                   (part->'monthlyLoss')::bigint - loss_in('month', month_loss, last_entry_at, at)),
             last_round_at + (part->'minRoundSeconds')::integer * interval '1 second' <= at
        INTO allowance, holds FROM players WHERE id = wallet_id;
      CONTINUE WHEN NOT holds;
    END IF;
    funds := least(balance, allowance);
    CONTINUE WHEN funds < (change->'leastFunds')::float8 OR funds > (change->'mostFunds')::float8;
    IF change ? 'mostOpenRounds' THEN
      CONTINUE WHEN (SELECT count(*) FROM open_stakes WHERE player_id = wallet_id) > (change->'mostOpenRounds')::integer;
    END IF;
    IF change ? 'openTableId' THEN
      CONTINUE WHEN (SELECT retired_at IS NOT NULL OR (paused AND change ? 'entries')
                            OR (NOT live AND NOT (SELECT sandbox FROM players WHERE id = wallet_id))
                       FROM tables WHERE id = change->>'openTableId');
    END IF;

    part := change->'session';
    this_session := part->>'id';
    IF change ? 'newSession' THEN
      CONTINUE WHEN (SELECT count(*) FROM sessions WHERE owner_id = wallet_id AND status = 'open')
                    >= (change->'newSession'->'maxOpen')::integer;
      INSERT INTO sessions (id, table_id, owner_id, shared, sandbox, status, version, due_at, changed_at, seated, state)
      SELECT this_session, change->>'openTableId', wallet_id, shared, sandbox, 'open', 0, "dueAt", at, seated,
             states[place + 1]
        FROM jsonb_to_record(part || (change->'newSession'))
          AS (shared boolean, sandbox boolean, "dueAt" timestamptz, seated uuid[]);
    ELSIF part IS NOT NULL THEN
      -- A due time still ahead is only brought forward: left alone, the update touches no index.
      UPDATE sessions
         SET version = version + 1, status = part->>'status', round_id = (part->>'roundId')::uuid, changed_at = at,
             seated = (part->>'seated')::uuid[], state = states[place + 1],
             due_at = CASE WHEN due_at > at AND due_at < (part->>'dueAt')::timestamptz THEN due_at
                           ELSE (part->>'dueAt')::timestamptz END
       WHERE id = this_session AND version = (part->'version')::integer - 1
         AND epoch_ms(changed_at) = (part->'follows')::float8;
      CONTINUE WHEN NOT FOUND;
    ELSIF change ? 'revocation' THEN
      part := revoke_key(change->'revocation', at);
      CONTINUE WHEN part IS NULL;
      change := jsonb_set(change, '{operatorLog,details}', (change#>'{operatorLog,details}') || part);
    ELSE
      CONTINUE WHEN NOT write_accounts(change);
    END IF;

    -- Each entry has its own running balance, which the ledger's check sees.
    balance_before := balance;
    sequence := NULL;
    "entryAt" := NULL;
    FOR entry IN 0 .. coalesce(jsonb_array_length(change->'entries'), 0) - 1 LOOP
      part := change->'entries'->entry;
      lost := CASE WHEN part ? 'roundId' THEN -(part->'amount')::bigint ELSE 0 END;
      UPDATE players p
         SET balance = p.balance + (part->'amount')::bigint, last_sequence = last_sequence + 1,
             last_entry_at = greatest(last_entry_at, at),
             last_round_at = CASE WHEN id = wallet_id AND change ? 'opensRound' THEN at ELSE last_round_at END,
             day_loss = loss_in('day', day_loss, last_entry_at, at) + lost,
             week_loss = loss_in('week', week_loss, last_entry_at, at) + lost,
             month_loss = loss_in('month', month_loss, last_entry_at, at) + lost
       WHERE id = (part->>'playerId')::uuid
      RETURNING id, p.balance, last_sequence, last_entry_at INTO STRICT moved;
      entries := entries || (moved.id, moved.last_sequence, part->>'type', part->'amount', moved.balance,
                             part->>'roundId', part->>'reference', moved.last_entry_at)::ledger;
      IF NOT part ? 'roundId' THEN
        marks := marks || (NULL, moved.last_entry_at, moved.id, moved.last_sequence, 'transfer', NULL)::journal_pending;
      END IF;
      IF moved.id = wallet_id THEN
        balance := moved.balance;
        allowance := allowance - lost;
        sequence := moved.last_sequence;
        "entryAt" := epoch_ms(moved.last_entry_at);
      END IF;
    END LOOP;

    IF change ? 'round' THEN
      part := change->'round';
      DELETE FROM open_stakes WHERE round_id = (part->>'id')::uuid;
      settled := settled || part;
      marks := marks || (NULL, part->>'settledAt', part->>'id', NULL, 'round', decode(part->>'hash', 'hex'))::journal_pending;
    ELSIF change ? 'opensRound' THEN
      INSERT INTO open_stakes VALUES ((change->'session'->>'roundId')::uuid, wallet_id, this_session);
    END IF;
    IF change ? 'seatedPlayerId' THEN
      INSERT INTO session_players VALUES ((change->>'seatedPlayerId')::uuid, this_session) ON CONFLICT DO NOTHING;
    END IF;
    IF change ? 'seed' THEN
      INSERT INTO revealed_seeds
      VALUES (this_session, (change->'seed'->'shoeNumber')::integer, change->'seed'->>'serverSeed');
    END IF;
    IF change ? 'operatorLog' THEN
      part := change->'operatorLog';
      -- A transfer does not rest on one balance, so only here is it known.
      IF wallet_id IS NOT NULL AND sequence IS NOT NULL THEN
        part := part || jsonb_build_object(
          'before', jsonb_build_object('balance', balance_before), 'after', jsonb_build_object('balance', balance));
      END IF;
      INSERT INTO operator_log (id, action, subject_id, details, actor_id, reason, request_id, before, after, created_at)
      SELECT *, at FROM jsonb_to_record(part) AS (
               id uuid, action text, "subjectId" text, details jsonb, "actorId" text, reason text, "requestId" uuid,
               before jsonb, after jsonb);
      marks := marks || (NULL, at, part->>'id', NULL, 'action', NULL)::journal_pending;
    END IF;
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
  -- The ids are drawn under the locks, so they follow the order of each wallet and each session.
  IF marks IS NOT NULL THEN
    INSERT INTO journal_pending (at, subject_id, sequence, type, hash)
    SELECT m.at, m.subject_id, m.sequence, m.type, m.hash FROM unnest(marks) m;
  END IF;
END $$;
