CREATE TABLE staff_keys (
  id uuid PRIMARY KEY,
  hash text COLLATE "C" NOT NULL,
  name text NOT NULL,
  scopes text[],
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3),
  revoked_at timestamptz(3),
  last_used_at timestamptz(3)
);
CREATE UNIQUE INDEX staff_keys_hash_key ON staff_keys (hash);

CREATE TABLE launches (
  hash text COLLATE "C" PRIMARY KEY,
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  table_id text,
  token_seconds integer NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX launches_player_id_idx ON launches (player_id);

ALTER TABLE tokens ADD id uuid, ADD created_at timestamptz(3), ADD expires_at timestamptz(3);
UPDATE tokens SET id = gen_random_uuid(), created_at = p.created_at FROM players p WHERE p.id = player_id;
ALTER TABLE tokens ALTER id SET NOT NULL, ALTER created_at SET NOT NULL;

ALTER TABLE players
  ADD standing jsonb,
  ADD standing_version integer NOT NULL DEFAULT 0,
  ADD erased_at timestamptz(3),
  ADD last_round_at timestamptz(3),
  ADD day_loss bigint NOT NULL DEFAULT 0,
  ADD week_loss bigint NOT NULL DEFAULT 0,
  ADD month_loss bigint NOT NULL DEFAULT 0;

-- A limit set after the upgrade counts what its period had already lost.
UPDATE players SET day_loss = day, week_loss = week, month_loss = month, last_round_at = last_bet
  FROM (SELECT player_id,
               -sum(CASE WHEN l.created_at >= date_trunc('day', last_entry_at, 'UTC') THEN amount ELSE 0 END) AS day,
               -sum(CASE WHEN l.created_at >= date_trunc('week', last_entry_at, 'UTC') THEN amount ELSE 0 END) AS week,
               -sum(CASE WHEN l.created_at >= date_trunc('month', last_entry_at, 'UTC') THEN amount ELSE 0 END) AS month,
               max(l.created_at) FILTER (WHERE type = 'bet') AS last_bet
          FROM ledger l JOIN players p ON p.id = player_id
         WHERE round_id IS NOT NULL AND l.created_at > (SELECT service_now() - interval '32 days')
         GROUP BY player_id) lost
 WHERE id = player_id;

ALTER TABLE idempotency_keys ADD allowance bigint;

ALTER TABLE tables ADD paused boolean NOT NULL DEFAULT false;
DROP TRIGGER only_retiring ON tables;
CREATE TRIGGER terms_are_final BEFORE UPDATE ON tables FOR EACH ROW
  WHEN (OLD.retired_at IS NOT NULL
        OR to_jsonb(OLD) - '{retired_at,paused,name}'::text[] <> to_jsonb(NEW) - '{retired_at,paused,name}'::text[])
  EXECUTE FUNCTION refuse_change();

ALTER TABLE operator_log ADD actor_id text, ADD reason text, ADD request_id uuid, ADD before jsonb, ADD after jsonb;
CREATE INDEX operator_log_subject_id_id_idx ON operator_log (subject_id, id);
CREATE INDEX operator_log_created_at_id_idx ON operator_log (created_at, id);

-- The log can never change, so it must hold nothing that an erasure has to remove. Replies fill these in.
ALTER TABLE operator_log DISABLE TRIGGER append_only;
UPDATE operator_log SET details = details - '{name,externalId}'::text[] WHERE action = 'player-created';
ALTER TABLE operator_log ENABLE TRIGGER append_only;

-- Each role gets on the new tables what it was granted on the tokens.
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('GRANT %s ON staff_keys, launches TO %s', privilege_type,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
      FROM pg_class, aclexplode(relacl) WHERE oid = 'tokens'::regclass
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
