-- Reads what each of a batch of commands needs to decide: a row for each query, in order.
-- A connection keeps its plans, so they are pinned to index look-ups: one made on small tables would scan large ones.
CREATE OR REPLACE FUNCTION load_commands(queries jsonb)
RETURNS TABLE (
  now float8, "playerId" text, name text, sandbox boolean, balance float8,
  state text, names text, "tableRetired" boolean, kept text
)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
AS $$
DECLARE
  query jsonb;
  table_id text;
  seated uuid[];
BEGIN
  now := epoch_ms(service_time());
  FOR n IN 0 .. jsonb_array_length(queries) - 1 LOOP
    query := queries->n;
    "playerId" := query->>'playerId';
    IF query ? 'tokenHash' THEN
      SELECT t.player_id INTO "playerId" FROM tokens t WHERE t.hash = query->>'tokenHash';
    END IF;
    SELECT p.id, p.name, p.sandbox, p.balance INTO "playerId", name, sandbox, balance
      FROM players p WHERE p.id = "playerId"::uuid;

    SELECT s.state, s.seated, (SELECT t.retired_at IS NOT NULL FROM tables t WHERE t.id = s.table_id)
      INTO state, seated, "tableRetired"
      FROM sessions s WHERE s.id = (query->>'sessionId')::uuid;
    names := NULL;
    IF seated <> '{}' THEN
      SELECT json_object_agg(p.id, p.name) INTO names FROM players p WHERE p.id = ANY (seated);
    END IF;

    SELECT json_build_object('fingerprint', replace(k.fingerprint::text, '-', ''), 'balance', k.balance,
                             'sequence', k.sequence, 'reply', k.reply)
      INTO kept FROM idempotency_keys k WHERE k.id = (query->>'keyId')::uuid;
    RETURN NEXT;
  END LOOP;
END $$;
