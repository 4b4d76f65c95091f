-- Where a row lies: its cluster, database and table, and the transaction that wrote it. A restart, a vacuum and a
-- standby keep all four. Restoring a dump changes at least the last, and copying a template the second.
CREATE FUNCTION place_of(its_table oid, writer xid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN concat_ws('/', (SELECT system_identifier FROM pg_catalog.pg_control_system()),
                   (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database()), its_table, writer);
END $$;

-- One row, which says where it was written. It has no primary key, so that pg_repack does not write it again.
CREATE TABLE home (place text NOT NULL);
INSERT INTO home VALUES (place_of('home'::regclass, pg_current_xact_id()::xid));

CREATE TABLE replicas (
  id uuid PRIMARY KEY,
  beats bigint NOT NULL DEFAULT 0,
  seen_at timestamptz(3) NOT NULL,
  stopped boolean NOT NULL DEFAULT false
);

CREATE TABLE signing_keys (
  public_key text PRIMARY KEY,
  retired_at timestamptz(3)
);

ALTER TABLE journal_head ADD recovering boolean NOT NULL DEFAULT false, ADD lacked_seed_keys text[];

-- An older release may have left a recovery unfinished.
UPDATE journal_head SET recovering = true
 WHERE (SELECT action FROM operator_log ORDER BY id DESC LIMIT 1) = 'recovery-started';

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
    EXECUTE format('GRANT %s ON home, replicas, signing_keys TO %s', privilege, role);
  END LOOP;
END $$;
