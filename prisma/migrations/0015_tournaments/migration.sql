CREATE TABLE tournaments (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  table_id text NOT NULL REFERENCES tables ON DELETE RESTRICT ON UPDATE RESTRICT,
  chips text NOT NULL,
  brand text,
  starts_at timestamptz(3) NOT NULL,
  ends_at timestamptz(3) NOT NULL,
  rounds integer NOT NULL,
  starting_chips bigint NOT NULL,
  entry_fee bigint NOT NULL CHECK (entry_fee >= 0),
  added_prize bigint NOT NULL CHECK (added_prize >= 0),
  prize_percents float8[],
  max_entrants integer,
  invited jsonb,
  created_at timestamptz(3) NOT NULL,
  entrants integer NOT NULL DEFAULT 0 CHECK (entrants <= max_entrants),
  has_bets boolean NOT NULL DEFAULT false,
  closed_at timestamptz(3),
  cancelled boolean NOT NULL DEFAULT false CHECK (NOT (cancelled AND has_bets)),
  paid integer NOT NULL DEFAULT 0 CHECK (paid <= entrants),
  settled_at timestamptz(3)
);
CREATE INDEX tournaments_table_id_chips_idx ON tournaments (table_id, chips);
CREATE INDEX tournaments_unsettled_idx ON tournaments (ends_at) WHERE settled_at IS NULL;

CREATE TABLE tournament_entries (
  tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE RESTRICT ON UPDATE RESTRICT,
  player_id uuid NOT NULL REFERENCES players ON DELETE RESTRICT ON UPDATE RESTRICT,
  session_id uuid NOT NULL,
  chips bigint NOT NULL CHECK (chips >= 0),
  final_chips bigint NOT NULL CHECK (final_chips >= 0),
  prize bigint CHECK (prize >= 0),
  number integer NOT NULL,
  rounds_left integer NOT NULL CHECK (rounds_left >= 0),
  PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX tournament_entries_player_id_idx ON tournament_entries (player_id);
CREATE INDEX tournament_entries_live_idx ON tournament_entries (tournament_id, chips DESC, number);
CREATE INDEX tournament_entries_final_idx ON tournament_entries (tournament_id, final_chips DESC, number);

-- Columns with no default, so no row is rewritten. They have no foreign key, or each round would lock its tournament.
ALTER TABLE sessions ADD tournament_id uuid;
ALTER TABLE rounds ADD tournament_id uuid;
ALTER TABLE round_seats ADD tournament_id uuid;
CREATE INDEX sessions_tournament_idx ON sessions (tournament_id, status) WHERE tournament_id IS NOT NULL;
CREATE INDEX round_seats_tournament_idx ON round_seats (tournament_id, player_id) WHERE tournament_id IS NOT NULL;
-- For the revenue report, and for a reconciliation's look-ups of what an entrant and its wallet paid and got.
CREATE INDEX ledger_tournaments_idx ON ledger (created_at) WHERE type IN ('entry-fee', 'prize', 'refund');
CREATE INDEX ledger_entrants_idx ON ledger (player_id, reference)
  WHERE round_id IS NULL AND type IN ('entry-fee', 'prize', 'refund', 'wallet-debit', 'wallet-credit');

-- NOT VALID spares reading the whole ledger, whose entries all passed the narrower check.
ALTER TABLE ledger DROP CONSTRAINT ledger_sign_check,
  ADD CONSTRAINT ledger_sign_check CHECK (CASE
    WHEN type = 'adjustment' THEN amount <> 0
    WHEN type IN ('grant', 'deposit', 'payout', 'wallet-debit', 'prize', 'refund') THEN amount > 0
    ELSE amount < 0 END) NOT VALID;

-- Each role gets on the tournaments what it was granted on the tables.
DO $$
DECLARE
  privilege text;
  role text;
BEGIN
  FOR privilege, role IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'tables'::regclass
  LOOP
    EXECUTE format('GRANT %s ON tournaments, tournament_entries TO %s', privilege, role);
  END LOOP;
END $$;

-- Without statistics the planner takes a null for rare, and would choose plans for a history of a few rounds.
ANALYZE sessions (tournament_id), rounds (tournament_id), round_seats (tournament_id);
