CREATE TABLE journal_head (
  id integer PRIMARY KEY CHECK (id = 1),
  journal_id uuid NOT NULL,
  size bigint NOT NULL DEFAULT 0,
  signed_size bigint NOT NULL DEFAULT 0,
  recovered_at timestamptz(3)
);
INSERT INTO journal_head (id, journal_id) VALUES (1, gen_random_uuid());

-- Giving its empty pages back would take a lock that stops every commit.
CREATE TABLE journal_pending (
  id bigserial PRIMARY KEY,
  at timestamptz(3) NOT NULL,
  subject_id uuid NOT NULL,
  sequence integer,
  type text NOT NULL,
  hash bytea
) WITH (vacuum_truncate = false, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE TABLE journal (
  index bigint PRIMARY KEY,
  at timestamptz(3) NOT NULL,
  subject_id uuid NOT NULL,
  sequence integer,
  type text NOT NULL,
  hash bytea NOT NULL,
  salt uuid
);
CREATE INDEX journal_subject_id_idx ON journal (subject_id);

CREATE TABLE journal_tree (
  level smallint NOT NULL,
  position bigint NOT NULL,
  hash bytea NOT NULL,
  PRIMARY KEY (level, position)
);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal_tree EXECUTE FUNCTION refuse_change();

CREATE TABLE webhooks (
  id uuid PRIMARY KEY,
  url text NOT NULL,
  types text[],
  secret text NOT NULL,
  old_secret text,
  old_secret_until timestamptz(3),
  next_index bigint NOT NULL,
  batch_end bigint,
  rewinds integer NOT NULL DEFAULT 0,
  claim bigint NOT NULL DEFAULT 0,
  due_at timestamptz(3) NOT NULL,
  failures integer NOT NULL DEFAULT 0,
  last_error text,
  last_error_at timestamptz(3),
  last_delivered_at timestamptz(3),
  disabled_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);

-- Each role gets on the new tables what it was granted on the tokens.
DO $$
DECLARE
  privilege text;
  role text;
BEGIN
  FOR privilege, role IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'tokens'::regclass
  LOOP
    EXECUTE format('GRANT %s ON journal_head, journal_pending, journal, journal_tree, webhooks TO %s', privilege, role);
    IF privilege IN ('SELECT', 'UPDATE') THEN
      EXECUTE format('GRANT %s ON SEQUENCE journal_pending_id_seq TO %s', privilege, role);
    END IF;
  END LOOP;
END $$;
