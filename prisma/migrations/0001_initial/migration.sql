-- Tables. Rows that are updated often leave room in their page; those that hold a whole round are kept
-- uncompressed, because compressing them costs more than the rest of the commit.

CREATE TABLE players (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  external_id text,
  sandbox boolean NOT NULL,
  token_hash text NOT NULL,
  balance bigint NOT NULL DEFAULT 0 CHECK (balance BETWEEN 0 AND 9007199254740991),
  last_sequence integer NOT NULL DEFAULT 0,
  last_entry_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX players_external_id_key ON players (external_id);
CREATE UNIQUE INDEX players_token_hash_key ON players (token_hash);

CREATE TABLE tables (
  id text PRIMARY KEY,
  name text NOT NULL,
  rules jsonb NOT NULL,
  min_bet integer NOT NULL,
  max_bet integer NOT NULL,
  bet_step integer NOT NULL,
  seats integer NOT NULL,
  side_bets text[],
  max_side_bet integer NOT NULL,
  advice boolean NOT NULL,
  bet_seconds integer NOT NULL,
  turn_seconds integer NOT NULL,
  created_at timestamptz(3) NOT NULL,
  retired_at timestamptz(3)
);

CREATE TABLE sessions (
  id uuid PRIMARY KEY,
  table_id text NOT NULL REFERENCES tables ON DELETE RESTRICT ON UPDATE RESTRICT,
  owner_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  shared boolean NOT NULL,
  sandbox boolean NOT NULL,
  status text NOT NULL,
  version integer NOT NULL,
  round_id uuid,
  due_at timestamptz(3),
  state text NOT NULL
) WITH (fillfactor = 50, toast_tuple_target = 8160);
CREATE INDEX sessions_due_at_idx ON sessions (due_at);
CREATE INDEX sessions_owner_id_status_idx ON sessions (owner_id, status);
CREATE INDEX sessions_shared_status_id_idx ON sessions (shared, status, id);

CREATE TABLE session_players (
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  session_id uuid NOT NULL REFERENCES sessions ON DELETE RESTRICT ON UPDATE RESTRICT,
  PRIMARY KEY (player_id, session_id)
);

CREATE TABLE rounds (
  id uuid PRIMARY KEY,
  session_id uuid NOT NULL REFERENCES sessions ON DELETE RESTRICT ON UPDATE RESTRICT,
  table_id text NOT NULL,
  shoe_number integer NOT NULL,
  format_version integer NOT NULL,
  sandbox boolean NOT NULL,
  stacked boolean NOT NULL,
  settled_at timestamptz(3),
  record text NOT NULL
) WITH (toast_tuple_target = 8160);
CREATE INDEX rounds_session_id_id_idx ON rounds (session_id, id);
CREATE INDEX rounds_table_id_id_idx ON rounds (table_id, id);
CREATE INDEX rounds_settled_at_id_idx ON rounds (settled_at, id);

CREATE TABLE round_players (
  player_id uuid NOT NULL,
  round_id uuid NOT NULL,
  PRIMARY KEY (player_id, round_id)
);

CREATE TABLE revealed_seeds (
  session_id uuid NOT NULL REFERENCES sessions ON DELETE RESTRICT ON UPDATE RESTRICT,
  shoe_number integer NOT NULL,
  server_seed text NOT NULL,
  PRIMARY KEY (session_id, shoe_number)
);

CREATE TABLE ledger (
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  sequence integer NOT NULL,
  type text NOT NULL,
  amount bigint NOT NULL,
  balance_after bigint NOT NULL CHECK (balance_after >= 0),
  round_id uuid REFERENCES rounds ON DELETE RESTRICT ON UPDATE RESTRICT,
  reference text,
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (player_id, sequence),
  CONSTRAINT ledger_sign_check CHECK (CASE WHEN type IN ('grant', 'deposit', 'payout') THEN amount > 0 ELSE amount < 0 END),
  -- Deposits stop well short of the largest balance, so that a payout always fits.
  CONSTRAINT ledger_deposit_check CHECK (type <> 'deposit' OR balance_after <= 1000000000000000)
);
CREATE INDEX ledger_round_id_idx ON ledger (round_id);
CREATE INDEX ledger_created_at_player_id_sequence_idx ON ledger (created_at, player_id, sequence);

CREATE TABLE idempotency_keys (
  caller text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  fingerprint text NOT NULL,
  draft text NOT NULL,
  wallet text,
  record text,
  round_id uuid,
  expires_at timestamptz(3),
  PRIMARY KEY (caller, key)
) WITH (toast_tuple_target = 8160);
CREATE INDEX idempotency_keys_expires_at_idx ON idempotency_keys (expires_at);

CREATE TABLE operator_log (
  id uuid PRIMARY KEY,
  action text NOT NULL,
  subject_id text NOT NULL,
  details jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE books (
  id integer PRIMARY KEY CHECK (id = 1),
  closed_until timestamptz(3) NOT NULL
);
INSERT INTO books VALUES (1, 'epoch');

-- History is append-only, whoever asks.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% on % is refused: history is append-only', TG_OP, TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON operator_log EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON revealed_seeds EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON round_players EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON rounds EXECUTE FUNCTION refuse_change();
CREATE TRIGGER settled_is_final AFTER UPDATE ON rounds
  FOR EACH ROW WHEN (OLD.settled_at IS NOT NULL) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER only_retiring BEFORE UPDATE ON tables
  FOR EACH ROW WHEN (OLD.retired_at IS NOT NULL OR to_jsonb(OLD) - 'retired_at' <> to_jsonb(NEW) - 'retired_at')
  EXECUTE FUNCTION refuse_change();

-- The one clock of all replicas, in the milliseconds that the API shows.
CREATE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS $$
  SELECT date_trunc('milliseconds', clock_timestamp())
$$;

CREATE FUNCTION epoch_ms(moment timestamptz) RETURNS float8 LANGUAGE sql STABLE AS $$
  SELECT round(date_part('epoch', moment) * 1000)
$$;

-- Waits for the commits under way, and makes later ones take a later time. Returns how far the books are closed.
CREATE FUNCTION close_books(until timestamptz) RETURNS timestamptz LANGUAGE plpgsql AS $$
DECLARE
  closed timestamptz := least(until, service_now() + interval '1 millisecond');
BEGIN
  IF closed > (SELECT closed_until FROM books) THEN
    PERFORM pg_advisory_xact_lock(2121, 1);
    UPDATE books SET closed_until = greatest(closed_until, closed);
  END IF;
  RETURN closed;
END $$;

-- A connection keeps its plans, those of the foreign keys too, and on a small table any index looks as good as the
-- right one. So plans are dropped whenever a table has grown severalfold, without waiting for new statistics.
CREATE FUNCTION replan_after_growth() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  sizes text := ARRAY[
    ceil(ln(pg_relation_size('players_pkey'))),
    ceil(ln(pg_relation_size('sessions_pkey'))),
    ceil(ln(pg_relation_size('rounds_pkey')))
  ];
BEGIN
  IF sizes IS DISTINCT FROM current_setting('blackjack.planned_for', true) THEN
    PERFORM set_config('blackjack.planned_for', sizes, false);
    DISCARD PLANS;
  END IF;
END $$;

-- The command path. Both functions serve a batch of commands, and neither knows a rule of the game.
-- Their plans are pinned to index look-ups: one made while the tables were small would otherwise scan them later.

CREATE FUNCTION load_commands(queries json)
RETURNS TABLE (
  now float8, "playerId" text, name text, sandbox boolean, balance float8,
  fingerprint text, draft text, wallet text, "replyRecord" text, state text, record text, "tableRetired" boolean
)
LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_hashjoin = off
SET enable_mergejoin = off SET enable_memoize = off SET jit = off
AS $$
DECLARE
  loaded_at float8 := epoch_ms(service_now());
BEGIN
  RETURN QUERY
  SELECT loaded_at, p.id::text, p.name, p.sandbox, p.balance::float8, k.fingerprint, k.draft, k.wallet, k.record,
         s.state, r.record, t.retired_at IS NOT NULL
    FROM ROWS FROM (
           json_to_recordset(queries) AS ("tokenHash" text, "playerId" uuid, caller text, key text, "sessionId" uuid)
         ) WITH ORDINALITY q
    LEFT JOIN LATERAL (
           SELECT a.id, a.name, a.sandbox, a.balance FROM players a WHERE a.token_hash = q."tokenHash"
           UNION ALL
           SELECT a.id, a.name, a.sandbox, a.balance FROM players a WHERE a.id = q."playerId"
           LIMIT 1
         ) p ON true
    -- Each LIMIT keeps its look-up by key: as a plain join, it might be planned to read a whole index.
    LEFT JOIN LATERAL (
           SELECT i.fingerprint, i.draft, i.wallet,
                  coalesce(i.record, (SELECT a.record FROM rounds a WHERE a.id = i.round_id)) AS record
             FROM idempotency_keys i
            WHERE i.caller = coalesce(q.caller, p.id::text) AND i.key = q.key
            LIMIT 1
         ) k ON true
    LEFT JOIN LATERAL (SELECT a.state, a.round_id, a.table_id FROM sessions a WHERE a.id = q."sessionId" LIMIT 1) s ON true
    LEFT JOIN LATERAL (SELECT a.record FROM rounds a WHERE a.id = s.round_id LIMIT 1) r ON true
    LEFT JOIN LATERAL (SELECT a.retired_at FROM tables a WHERE a.id = s.table_id LIMIT 1) t ON true
   ORDER BY q.ordinality;
END $$;

-- Each part of `batch` is a list of rows that name their command by `n`. Large JSON texts come as the lines of
-- `documents`, so that they are neither escaped nor parsed. No two commands may share a session or a wallet.
-- Gives a row for each command committed; one that is missing was stale. A failure undoes the whole batch and is
-- returned, not raised, which keeps the connection alive and the failing row out of the server's log.
CREATE FUNCTION commit_commands(batch jsonb, documents text, lock_wait text)
RETURNS TABLE (n integer, wallet text, failure text)
LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_hashjoin = off
SET enable_mergejoin = off SET enable_memoize = off SET jit = off
AS $$
#variable_conflict use_column
DECLARE
  docs text[] := string_to_array(documents, E'\n');
  session_ids uuid[] := batch->>'sessionIds';
  wallet_ids uuid[] := batch->>'walletIds';
  accepted integer[] := batch->>'unversioned';
BEGIN
  PERFORM set_config('lock_timeout', lock_wait, true), pg_advisory_xact_lock_shared(2121, 1), replan_after_growth();
  IF (batch->>'earliest')::timestamptz < (SELECT closed_until FROM books WHERE id = 1) THEN
    RAISE check_violation;
  END IF;

  -- Sessions, then wallets, then keys, each in order. FOR UPDATE would fight the foreign keys' locks.
  PERFORM FROM sessions WHERE id = ANY (session_ids) ORDER BY id FOR NO KEY UPDATE;
  PERFORM FROM players WHERE id = ANY (wallet_ids) ORDER BY id FOR NO KEY UPDATE;

  IF batch ? 'newPlayers' THEN
    INSERT INTO players (id, name, external_id, sandbox, token_hash, created_at)
    SELECT id, name, "externalId", sandbox, "tokenHash", "createdAt"
      FROM jsonb_to_recordset(batch->'newPlayers')
        AS (id uuid, name text, "externalId" text, sandbox boolean, "tokenHash" text, "createdAt" timestamptz);
  END IF;

  IF batch ? 'newSessions' THEN
    INSERT INTO sessions (id, table_id, owner_id, shared, sandbox, status, version, due_at, state)
    SELECT id, "tableId", "ownerId", shared, sandbox, 'open', 0, "dueAt", docs[state]
      FROM jsonb_to_recordset(batch->'newSessions')
        AS (id uuid, "tableId" text, "ownerId" uuid, shared boolean, sandbox boolean, "dueAt" timestamptz, state integer);
    PERFORM FROM jsonb_to_recordset(batch->'newSessions') AS c ("ownerId" uuid, "maxOpen" integer)
      WHERE (SELECT count(*) FROM sessions WHERE owner_id = c."ownerId" AND status = 'open') > c."maxOpen";
    IF FOUND THEN RAISE check_violation; END IF;
  END IF;

  -- A due time still ahead is only brought forward: left alone, the update touches no index.
  WITH updated AS (
    UPDATE sessions s
       SET version = c.version, status = c.status, round_id = c."roundId", state = docs[c.state],
           due_at = CASE WHEN s.due_at > c.at AND s.due_at < c."dueAt" THEN s.due_at ELSE c."dueAt" END
      FROM jsonb_to_recordset(batch->'sessions')
        AS c (n integer, id uuid, version integer, status text, "roundId" uuid, at timestamptz, "dueAt" timestamptz, state integer)
     WHERE s.id = c.id AND s.version = c.version - 1
    RETURNING c.n
  )
  SELECT accepted || ARRAY(SELECT n FROM updated) INTO accepted;

  IF batch ? 'newRounds' THEN
    INSERT INTO rounds (id, session_id, table_id, shoe_number, format_version, sandbox, stacked, settled_at, record)
    SELECT id, "sessionId", "tableId", "shoeNumber", "formatVersion", sandbox, stacked, "settledAt", docs[record]
      FROM jsonb_to_recordset(batch->'newRounds') AS (
             n integer, id uuid, "sessionId" uuid, "tableId" text, "shoeNumber" integer, "formatVersion" integer,
             sandbox boolean, stacked boolean, "settledAt" timestamptz, record integer)
     WHERE n = ANY (accepted);
  END IF;

  IF batch ? 'rounds' THEN
    UPDATE rounds r SET settled_at = c."settledAt", record = docs[c.record]
      FROM jsonb_to_recordset(batch->'rounds') AS c (n integer, id uuid, "settledAt" timestamptz, record integer)
     WHERE r.id = c.id AND c.n = ANY (accepted);
  END IF;

  IF batch ? 'roundPlayers' THEN
    INSERT INTO round_players
    SELECT "playerId", "roundId" FROM jsonb_to_recordset(batch->'roundPlayers') AS (n integer, "playerId" uuid, "roundId" uuid)
     WHERE n = ANY (accepted);
  END IF;

  IF batch ? 'sessionPlayers' THEN
    INSERT INTO session_players
    SELECT "playerId", "sessionId" FROM jsonb_to_recordset(batch->'sessionPlayers') AS (n integer, "playerId" uuid, "sessionId" uuid)
     WHERE n = ANY (accepted)
        ON CONFLICT DO NOTHING;
  END IF;

  IF batch ? 'seeds' THEN
    INSERT INTO revealed_seeds
    SELECT "sessionId", "shoeNumber", "serverSeed"
      FROM jsonb_to_recordset(batch->'seeds') AS (n integer, "sessionId" uuid, "shoeNumber" integer, "serverSeed" text)
     WHERE n = ANY (accepted);
  END IF;

  -- Every entry gets its own running balance, and the ledger's check sees each: a stake that the balance
  -- cannot cover fails even if the same command pays out more.
  IF batch ? 'entries' THEN
    WITH entries AS (
      SELECT e.*, count(*) OVER later AS later_count, coalesce(sum(amount) OVER later, 0)::bigint AS later_sum
        FROM ROWS FROM (
               jsonb_to_recordset(batch->'entries')
                 AS (n integer, "playerId" uuid, type text, amount bigint, "roundId" uuid, reference text, at timestamptz)
             ) WITH ORDINALITY e
       WHERE n = ANY (accepted)
      WINDOW later AS (PARTITION BY "playerId" ORDER BY ordinality DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    ), wallets AS (
      UPDATE players p
         SET balance = p.balance + moved.amount, last_sequence = p.last_sequence + moved.count,
             last_entry_at = greatest(p.last_entry_at, moved.at)
        FROM (SELECT "playerId", sum(amount)::bigint AS amount, count(*), max(at) AS at FROM entries GROUP BY 1) moved
       WHERE p.id = moved."playerId"
      RETURNING p.id, p.balance, p.last_sequence, p.last_entry_at
    )
    INSERT INTO ledger (player_id, sequence, type, amount, balance_after, round_id, reference, created_at)
    SELECT e."playerId", w.last_sequence - e.later_count, e.type, e.amount, w.balance - e.later_sum,
           e."roundId", e.reference, w.last_entry_at
      FROM entries e LEFT JOIN wallets w ON w.id = e."playerId";
  END IF;

  IF batch ? 'operatorLog' THEN
    INSERT INTO operator_log
    SELECT id, action, "subjectId", details, "createdAt"
      FROM jsonb_to_recordset(batch->'operatorLog')
        AS (n integer, id uuid, action text, "subjectId" text, details jsonb, "createdAt" timestamptz)
     WHERE n = ANY (accepted);
  END IF;

  -- The key is inserted plainly: a duplicate must fail, so that its command is undone and replayed.
  RETURN QUERY
  WITH replies AS (
    SELECT c.*, (SELECT format('[%s,%s,%s]', balance, last_sequence, coalesce(epoch_ms(last_entry_at), 0))
                   FROM players WHERE id = c."walletId") AS wallet
      FROM jsonb_to_recordset(batch->'replies')
        AS c (n integer, "walletId" uuid, caller text, key text, fingerprint text, draft integer, record integer,
              "roundId" uuid, "expiresAt" timestamptz)
     WHERE n = ANY (accepted)
  ), kept AS (
    INSERT INTO idempotency_keys
    SELECT caller, key, fingerprint, docs[draft], wallet, docs[record], "roundId", "expiresAt" FROM replies
     WHERE key IS NOT NULL ORDER BY caller COLLATE "C", key COLLATE "C"
  )
  SELECT n, wallet, NULL FROM replies;
EXCEPTION
  WHEN integrity_constraint_violation THEN RETURN QUERY SELECT NULL::integer, NULL, 'conflict';
  WHEN lock_not_available OR deadlock_detected THEN RETURN QUERY SELECT NULL::integer, NULL, 'busy';
END $$;
