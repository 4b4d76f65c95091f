-- Whether a `Condition` of src/store/writes/condition.ts holds. An unknown kind is an error.
-- `at` is when the change takes effect, and `moment` is now. What a condition reads stays locked until the commit,
-- by the condition itself or by the locks of src/store/writes/locks.ts.
CREATE OR REPLACE FUNCTION holds(c jsonb, at timestamptz, moment timestamptz) RETURNS boolean
LANGUAGE plpgsql
AS $$
DECLARE
  kind text := c->>'kind';
BEGIN
  CASE kind
  WHEN 'token-works' THEN RETURN token_works(c->>'hash', moment);
  WHEN 'staff-key-works' THEN RETURN key_works(c->>'hash', moment);
  WHEN 'idempotency-key-unused' THEN RETURN idempotency_key_unused((c->>'id')::uuid);
  WHEN 'player-unchanged' THEN RETURN player_unchanged((c->>'playerId')::uuid, (c->'standingVersion')::integer);
  WHEN 'session-unchanged' THEN
    RETURN session_unchanged((c->>'id')::uuid, (c->'version')::integer, (c->'changedAt')::float8);
  WHEN 'funds' THEN
    RETURN funds_within((c->>'accountId')::uuid, (c->'least')::bigint, (c->'most')::bigint, c->'lossLimits', at);
  WHEN 'session-current' THEN RETURN current_session((c->>'playerId')::uuid) = (c->>'sessionId')::uuid;
  WHEN 'table-open' THEN RETURN table_open(c->>'id', c->>'chips', (c->'forBet')::boolean, at, moment);
  WHEN 'open-rounds' THEN
    RETURN open_rounds_of((c->>'playerId')::uuid) + rounds_settled_since((c->>'playerId')::uuid, at, moment)
        <= (c->'most')::integer;
  WHEN 'rounds-apart' THEN RETURN rounds_apart((c->>'accountId')::uuid, (c->'seconds')::integer, at);
  WHEN 'sitting-shorter' THEN RETURN sitting_shorter((c->>'accountId')::uuid, (c->'minutes')::integer, at);
  WHEN 'open-sessions' THEN RETURN open_sessions_of((c->>'playerId')::uuid) <= (c->'most')::integer;
  WHEN 'nothing-to-resume' THEN RETURN session_to_resume((c->>'playerId')::uuid, c->>'tableId') IS NULL;
  WHEN 'staff-key-revocable' THEN RETURN key_revocable((c->>'id')::uuid, (c->>'successorId')::uuid, at);
  WHEN 'table-unchanged' THEN
    RETURN table_unchanged(c->>'id', c->>'name', (c->'paused')::boolean, (c->'live')::boolean);
  WHEN 'wallet-unchanged' THEN RETURN wallet_unchanged(c->>'id', (c->'version')::integer);
  WHEN 'idempotency-key-free' THEN RETURN NOT key_held((c->>'id')::uuid, at);
  WHEN 'transaction-pending' THEN RETURN transaction_pending((c->>'id')::uuid);
  WHEN 'nothing-pending' THEN RETURN nothing_pending((c->>'playerId')::uuid, c->>'walletId');
  WHEN 'wallets' THEN RETURN count_wallets() <= (c->'most')::integer;
  WHEN 'tournament-enterable' THEN
    RETURN tournament_enterable((c->>'id')::uuid, (c->>'playerId')::uuid, (c->'most')::integer);
  WHEN 'tournament-uncancelled' THEN RETURN tournament_uncancelled((c->>'id')::uuid);
  WHEN 'tournament-closable' THEN RETURN tournament_closable((c->>'id')::uuid, (c->'onlyUnplayed')::boolean);
  WHEN 'tournament-paid' THEN RETURN tournament_paid((c->>'id')::uuid, (c->'entries')::integer);
  WHEN 'no-unpaid-entry' THEN RETURN unsettled_tournament_of((c->>'playerId')::uuid) IS NULL;
  WHEN 'no-open-tournament' THEN RETURN open_tournament_at(c->>'tableId') IS NULL;
  WHEN 'webhooks' THEN RETURN count_webhooks() <= (c->'most')::integer;
  WHEN 'webhook-claimed' THEN RETURN webhook_claimed((c->>'id')::uuid, (c->'claim')::bigint);
  WHEN 'webhook-reached' THEN RETURN webhook_reached((c->>'id')::uuid, (c->'index')::bigint);
  WHEN 'replicas-silent' THEN RETURN replicas_silent(c->>'pulse');
  WHEN 'not-recovering' THEN RETURN not_recovering();
  END CASE;
END $$;
