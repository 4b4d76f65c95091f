-- These test `ended_at` and not `state`, which would tempt the planner to read an index of all that is pending.

CREATE OR REPLACE FUNCTION open_transaction(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO wallet_transactions (
    id, wallet_id, player_id, type, amount, round, round_id, table_id, purpose, due_at, attempts, key_id, state,
    created_at)
  VALUES ((w->>'id')::uuid, w->>'walletId', (w->>'playerId')::uuid, w->>'type', (w->'amount')::bigint, w->>'round',
          (w->>'roundId')::uuid, w->>'tableId', w->>'purpose', (w->>'dueAt')::timestamptz, (w->'attempts')::integer,
          (w->>'keyId')::uuid, 'pending', at);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION end_transaction(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE wallet_transactions
     SET state = w->>'state', due_at = NULL, key_id = NULL, ended_at = at,
         round_id = coalesce(round_id, (w->>'roundId')::uuid),
         last_error = coalesce(w->>'error', last_error), by_hand = w ? 'byHand'
   WHERE id = (w->>'id')::uuid AND ended_at IS NULL;
  RETURN true;
END $$;

CREATE OR REPLACE FUNCTION roll_back_debit(debit uuid, rollback_id uuid, error text, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  WITH given_up AS (
    UPDATE wallet_transactions SET state = 'rolled-back', due_at = NULL, key_id = NULL, ended_at = at, last_error = error
     WHERE id = debit AND type = 'debit' AND ended_at IS NULL RETURNING *)
  INSERT INTO wallet_transactions (
    id, debit_id, wallet_id, player_id, amount, round, table_id, type, state, due_at, created_at)
  SELECT rollback_id, id, wallet_id, player_id, amount, round, table_id, 'rollback', 'pending', at, at FROM given_up;
  RETURN true;
END $$;
