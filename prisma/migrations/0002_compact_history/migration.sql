-- This only sets the first release's tables aside and makes the new ones. The service then carries the rows over
-- in small steps, and drops `released_*` and `conversion` when it has finished: see src/conversion.

-- Waits for the first release's commits. Any that follow fail, since the tables that they write have changed.
SELECT pg_advisory_xact_lock(2121, 1);

-- A replica of the first release takes this state for an absent database, and answers 503.
CREATE FUNCTION refuse_first_release() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE object_not_in_prerequisite_state USING MESSAGE = 'the database was upgraded: upgrade this replica';
END $$;
DROP FUNCTION load_commands(json), commit_commands(jsonb, text, text), close_books(timestamptz), replan_after_growth();
CREATE FUNCTION load_commands(json) RETURNS void LANGUAGE sql AS 'SELECT refuse_first_release()';
CREATE FUNCTION commit_commands(jsonb, text, text) RETURNS void LANGUAGE sql AS 'SELECT refuse_first_release()';
CREATE FUNCTION close_books(timestamptz) RETURNS void LANGUAGE sql AS 'SELECT refuse_first_release()';

CREATE TABLE conversion (
  source text PRIMARY KEY,
  last_key text[],
  rows_done bigint NOT NULL DEFAULT 0
);

-- A stake is in the ledger before its round is in the history.
ALTER TABLE ledger DROP CONSTRAINT ledger_round_id_fkey;

ALTER TABLE rounds RENAME TO released_rounds;
ALTER TABLE released_rounds DROP CONSTRAINT rounds_session_id_fkey;
ALTER INDEX rounds_pkey RENAME TO released_rounds_pkey;
DROP INDEX rounds_session_id_id_idx, rounds_table_id_id_idx, rounds_settled_at_id_idx;
DROP TABLE round_players;

ALTER TABLE idempotency_keys RENAME TO released_keys;
ALTER INDEX idempotency_keys_pkey RENAME TO released_keys_pkey;
DROP INDEX idempotency_keys_expires_at_idx;

CREATE TABLE tokens (
  hash text COLLATE "C" PRIMARY KEY,
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT
);
INSERT INTO tokens SELECT token_hash, id FROM players;
CREATE INDEX tokens_player_id_idx ON tokens (player_id);
ALTER TABLE players DROP COLUMN token_hash;

ALTER TABLE sessions ADD changed_at timestamptz(3) NOT NULL DEFAULT 'epoch', ADD seated uuid[];
ALTER TABLE sessions ALTER changed_at DROP DEFAULT;
-- Partial, so that no plan made while the table was small can take it for the primary key.
DROP INDEX sessions_shared_status_id_idx;
CREATE INDEX sessions_lobby_idx ON sessions (status, id) WHERE shared;

CREATE INDEX operator_log_action_id_idx ON operator_log (action, id);

-- In these tables the widest columns come first, which wastes no padding.

CREATE TABLE rounds (
  id uuid PRIMARY KEY,
  session_id uuid NOT NULL REFERENCES sessions ON DELETE RESTRICT ON UPDATE RESTRICT,
  committed_at timestamptz(3) NOT NULL,
  started_at timestamptz(3) NOT NULL,
  settled_at timestamptz(3) NOT NULL,
  number integer NOT NULL,
  shoe_number integer NOT NULL,
  first_card smallint NOT NULL,
  format_version smallint NOT NULL,
  sandbox boolean NOT NULL,
  stacked boolean NOT NULL,
  table_id text NOT NULL,
  player_ids uuid[],
  events text NOT NULL,
  client_seed text NOT NULL,
  server_seed_hash bytea NOT NULL,
  server_seed bytea,
  previous_hash bytea,
  hash bytea NOT NULL,
  verbatim text
);
CREATE INDEX rounds_session_id_id_idx ON rounds (session_id, id);
CREATE INDEX rounds_table_id_id_idx ON rounds (table_id, id);
CREATE INDEX rounds_settled_at_id_idx ON rounds (settled_at, id);
-- Finds the slow rounds that were under way at a moment. The quick ones were settled just after it.
CREATE INDEX rounds_slow_idx ON rounds USING gist (tstzrange(started_at, settled_at, '(]'))
  WHERE settled_at - started_at > interval '1 minute';

CREATE TABLE round_seats (
  settled_at timestamptz(3) NOT NULL,
  round_id uuid NOT NULL,
  player_id uuid NOT NULL,
  wagered bigint NOT NULL,
  payout bigint NOT NULL,
  bet integer NOT NULL,
  insurance integer NOT NULL,
  seat smallint NOT NULL,
  split boolean NOT NULL,
  doubled boolean NOT NULL,
  sandbox boolean NOT NULL,
  stacked boolean NOT NULL,
  table_id text NOT NULL,
  outcomes text[],
  side_bets jsonb,
  PRIMARY KEY (settled_at, round_id, seat)
);
CREATE INDEX round_seats_player_id_round_id_idx ON round_seats (player_id, round_id);

CREATE TABLE open_stakes (
  round_id uuid NOT NULL,
  player_id uuid NOT NULL,
  session_id uuid NOT NULL,
  PRIMARY KEY (round_id, player_id)
);
CREATE INDEX open_stakes_player_id_idx ON open_stakes (player_id);

CREATE TABLE idempotency_keys (
  id uuid PRIMARY KEY,
  fingerprint uuid NOT NULL,
  expires_at timestamptz(3),
  balance bigint,
  sequence integer,
  reply text
);
CREATE INDEX idempotency_keys_expires_at_idx ON idempotency_keys (expires_at);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON rounds EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON round_seats EXECUTE FUNCTION refuse_change();

-- Each role keeps on the new tables what it was granted on those that they replace.
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('GRANT %s ON %s TO %s', privilege_type, heirs,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
      FROM (VALUES ('released_rounds'::regclass, 'rounds, round_seats'),
                   ('released_keys'::regclass, 'idempotency_keys, open_stakes, tokens')) old (oid, heirs)
      JOIN pg_class USING (oid), aclexplode(relacl)
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
