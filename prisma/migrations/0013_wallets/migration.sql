CREATE TABLE wallets (
  id text PRIMARY KEY,
  url text NOT NULL,
  secret text NOT NULL,
  old_secret text,
  old_secret_until timestamptz(3),
  version integer NOT NULL DEFAULT 0,
  made_by uuid,
  disabled_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);

ALTER TABLE accounts
  ADD wallet_id text REFERENCES wallets ON DELETE RESTRICT ON UPDATE RESTRICT,
  ADD wallet_balance bigint CHECK (wallet_balance BETWEEN 0 AND 9007199254740991);

CREATE TABLE wallet_transactions (
  id uuid PRIMARY KEY,
  player_id uuid NOT NULL,
  round_id uuid,
  debit_id uuid,
  key_id uuid,
  amount bigint NOT NULL CHECK (amount >= 0),
  created_at timestamptz(3) NOT NULL,
  due_at timestamptz(3),
  ended_at timestamptz(3),
  attempts integer NOT NULL DEFAULT 0,
  by_hand boolean NOT NULL DEFAULT false,
  wallet_id text NOT NULL,
  type text NOT NULL CHECK (type IN ('debit', 'credit', 'rollback')),
  state text NOT NULL CHECK (state IN ('pending', 'done', 'refused', 'rolled-back')),
  round text NOT NULL,
  table_id text NOT NULL,
  purpose text,
  last_error text,
  CONSTRAINT wallet_transactions_due_check CHECK ((state = 'pending') = (due_at IS NOT NULL))
);
CREATE INDEX wallet_transactions_wallet_id_created_at_id_idx ON wallet_transactions (wallet_id, created_at, id);
CREATE INDEX wallet_transactions_player_id_created_at_id_idx ON wallet_transactions (player_id, created_at, id);
CREATE INDEX wallet_transactions_key_idx ON wallet_transactions (key_id) WHERE key_id IS NOT NULL;
-- The two queues of src/api/wallets/pending.store.ts.
CREATE INDEX wallet_transactions_fresh_idx ON wallet_transactions (wallet_id, due_at) WHERE due_at IS NOT NULL AND attempts < 5;
CREATE INDEX wallet_transactions_stubborn_idx ON wallet_transactions (wallet_id, due_at) WHERE due_at IS NOT NULL AND attempts >= 5;
CREATE INDEX wallet_transactions_pending_idx ON wallet_transactions (wallet_id, created_at, id) WHERE state = 'pending';
-- Finds the slow debts that were pending at a moment. The quick ones were stored just before it.
-- A debt can end a moment before it began, by two replicas' clocks, and such a range would be an error.
CREATE INDEX wallet_transactions_slow_idx ON wallet_transactions
  USING gist ((CASE WHEN ended_at > created_at THEN tstzrange(created_at, ended_at, '(]') END))
  WHERE type <> 'debit' AND ended_at - created_at > interval '1 minute';

-- It gains an argument.
DROP FUNCTION IF EXISTS create_account;

-- NOT VALID spares reading the whole ledger, whose entries all passed the narrower check.
ALTER TABLE ledger DROP CONSTRAINT ledger_sign_check,
  ADD CONSTRAINT ledger_sign_check CHECK (CASE
    WHEN type = 'adjustment' THEN amount <> 0
    WHEN type IN ('grant', 'deposit', 'payout', 'wallet-debit') THEN amount > 0
    ELSE amount < 0 END) NOT VALID;

-- Each role gets on the wallets what it was granted on the webhooks.
DO $$
DECLARE
  privilege text;
  role text;
BEGIN
  FOR privilege, role IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'webhooks'::regclass
  LOOP
    EXECUTE format('GRANT %s ON wallets, wallet_transactions TO %s', privilege, role);
  END LOOP;
END $$;
