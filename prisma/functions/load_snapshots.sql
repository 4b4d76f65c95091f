-- Reads what each of a batch of commands needs to decide: a row for each query, in order.
-- A connection keeps its plans, so they are pinned to index look-ups: one made on small tables would scan large ones.
CREATE OR REPLACE FUNCTION load_snapshots(queries jsonb)
RETURNS TABLE (
  now float8, player text, "tokenId" text, state text, names text, "tableStatus" text, kept text, "keyEnded" boolean)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
AS $$
DECLARE
  moment timestamptz := service_time();
  query jsonb;
  asked_for uuid;
  session uuid;
  seated uuid[];
BEGIN
  now := epoch_ms(moment);
  FOR n IN 0 .. jsonb_array_length(queries) - 1 LOOP
    query := queries->n;
    asked_for := query->>'playerId';
    "tokenId" := NULL;
    IF query ? 'tokenHash' THEN
      SELECT t.player_id, t.id INTO asked_for, "tokenId"
        FROM tokens t WHERE t.hash = query->>'tokenHash' AND unexpired(t.expires_at, moment);
    END IF;
    IF query->>'sessionId' = 'current' THEN
      session := current_session(asked_for);
    ELSE
      session := query->>'sessionId';
    END IF;
    "keyEnded" := false;
    IF query ? 'staffKeyHash' THEN
      "keyEnded" := NOT key_works(query->>'staffKeyHash', moment);
    END IF;
    SELECT json_build_object(
             'id', p.id, 'name', p.name, 'brand', p.brand,
             'erased', p.erased_at IS NOT NULL, 'standingVersion', p.standing_version,
             'account', json_build_object(
               'id', a.id, 'chips', a.chips, 'balance', coalesce(a.wallet_balance, a.balance),
               'wallet', CASE WHEN a.wallet_id IS NOT NULL THEN (
                 SELECT json_build_object('id', w.id, 'version', w.version, 'disabled', w.disabled_at IS NOT NULL,
                                          'externalId', p.external_id, 'keyHeld', key_held((query->>'keyId')::uuid, moment))
                   FROM wallets w WHERE w.id = a.wallet_id) END),
             'standing', CASE WHEN p.standing IS NOT NULL THEN standing_of(p.id, moment) END)
      INTO player FROM players p JOIN accounts a USING (id) WHERE p.id = asked_for;

    SELECT s.state, s.seated,
           (SELECT CASE WHEN t.retired_at IS NOT NULL THEN 'retired'
                        WHEN s.tournament_id IS NOT NULL AND (SELECT cancelled FROM tournaments WHERE id = s.tournament_id)
                          THEN 'tournament-cancelled'
                        WHEN NOT t.live AND NOT s.sandbox AND s.tournament_id IS NULL THEN 'not-offered'
                        WHEN t.paused THEN 'paused' END
              FROM tables t WHERE t.id = s.table_id)
      INTO state, seated, "tableStatus"
      FROM sessions s WHERE s.id = session;
    names := NULL;
    IF seated <> '{}' THEN
      SELECT json_object_agg(p.id, p.name) INTO names FROM players p WHERE p.id = ANY (seated);
    END IF;

    SELECT json_build_object('fingerprint', replace(k.fingerprint::text, '-', ''), 'balance', k.balance,
                             'allowance', k.allowance, 'sequence', k.sequence, 'reply', k.reply)
      INTO kept FROM idempotency_keys k WHERE k.id = (query->>'keyId')::uuid;
    RETURN NEXT;
  END LOOP;
END $$;
