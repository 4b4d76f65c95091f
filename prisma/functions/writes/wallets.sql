CREATE OR REPLACE FUNCTION create_wallet(wallet text, its_url text, its_secret text, maker uuid, at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO wallets (id, url, secret, made_by, created_at) VALUES (wallet, its_url, its_secret, maker, at);
  RETURN FOUND;
END $$;

-- A new URL or secret may be the cure, so debts do not sit out their backoff. Bounded, so that it cannot time out.
CREATE OR REPLACE FUNCTION hasten_debts(wallet text, at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE wallet_transactions SET due_at = at WHERE id = ANY (ARRAY(
    SELECT id FROM wallet_transactions
     WHERE wallet_id = wallet AND state = 'pending' AND type <> 'debit' AND due_at > at
     LIMIT 2000 FOR UPDATE SKIP LOCKED));
END $$;

-- Whoever chooses the address answers for the wallet.
CREATE OR REPLACE FUNCTION redirect_wallet(wallet text, new_url text, maker uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM hasten_debts(wallet, at);
  UPDATE wallets SET url = new_url, made_by = maker, disabled_at = NULL, version = version + 1 WHERE id = wallet;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION rotate_wallet(wallet text, new_secret text, overlap_until timestamptz, at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM hasten_debts(wallet, at);
  UPDATE wallets
     SET secret = new_secret, old_secret_until = overlap_until, old_secret = CASE WHEN overlap_until > at THEN secret END,
         version = version + 1
   WHERE id = wallet;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION note_wallet_balance(account uuid, word bigint, unless_changed_from bigint, key_id uuid)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  IF key_id IS NOT NULL THEN
    UPDATE idempotency_keys SET balance = word WHERE id = key_id;
  END IF;
  UPDATE accounts SET wallet_balance = word
   WHERE id = account AND (coalesce(wallet_balance, 0) = unless_changed_from) IS NOT FALSE;
  RETURN true;
END $$;
