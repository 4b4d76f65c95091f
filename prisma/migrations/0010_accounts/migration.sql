-- Waits for an older release's commits. Any that follow fail, since the functions that they call have gone.
SELECT pg_advisory_xact_lock(2121, 1);

DROP FUNCTION load_commands(json), commit_commands(jsonb, text, text), close_books(timestamptz), refuse_first_release();
DROP FUNCTION IF EXISTS load_commands, commit_commands, write_accounts, write_webhook, begin_recovery, revoke_key,
                        end_orphaned_tokens;

-- Each stake updates a row, so a page leaves room for that.
CREATE TABLE accounts (
  id uuid PRIMARY KEY,
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  chips text NOT NULL CHECK (chips IN ('live', 'sandbox')),
  balance bigint NOT NULL DEFAULT 0 CHECK (balance BETWEEN 0 AND 9007199254740991),
  last_sequence integer NOT NULL DEFAULT 0,
  last_entry_at timestamptz(3),
  last_round_at timestamptz(3),
  day_loss bigint NOT NULL DEFAULT 0,
  week_loss bigint NOT NULL DEFAULT 0,
  month_loss bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 70);

-- A player's main account has the player's id, so every ledger entry already names its account.
INSERT INTO accounts
SELECT id, id, CASE WHEN sandbox THEN 'sandbox' ELSE 'live' END,
       balance, last_sequence, last_entry_at, last_round_at, day_loss, week_loss, month_loss
  FROM players ORDER BY id;

ALTER TABLE players DROP sandbox, DROP balance, DROP last_sequence, DROP last_entry_at, DROP last_round_at,
                    DROP day_loss, DROP week_loss, DROP month_loss;

-- NOT VALID checks only new entries. An old one whose player was removed is for an audit to find, and must not
-- keep the books from opening.
ALTER TABLE ledger DROP CONSTRAINT ledger_player_id_fkey,
  ADD FOREIGN KEY (player_id) REFERENCES accounts ON DELETE RESTRICT ON UPDATE RESTRICT NOT VALID;

-- Each role gets on the accounts what it was granted on the players.
DO $$
DECLARE
  privilege text;
  role text;
BEGIN
  FOR privilege, role IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'players'::regclass
  LOOP
    EXECUTE format('GRANT %s ON accounts TO %s', privilege, role);
  END LOOP;
END $$;

ANALYZE accounts;
