CREATE OR REPLACE FUNCTION count_wallets() RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(2121, 2);
  RETURN (SELECT count(*) FROM wallets);
END $$;

-- It takes no lock, or every move of a wallet's players would queue for its row.
CREATE OR REPLACE FUNCTION wallet_unchanged(wallet text, its_version integer) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT version = its_version FROM wallets WHERE id = wallet);
END $$;

-- Only a change that holds the lock of a transaction's account can end it.
CREATE OR REPLACE FUNCTION transaction_pending(transaction_id uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT state = 'pending' FROM wallet_transactions WHERE id = transaction_id);
END $$;

CREATE OR REPLACE FUNCTION nothing_pending(player uuid, wallet text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  RETURN NOT EXISTS (
    SELECT FROM wallet_transactions WHERE wallet_id = wallet AND state = 'pending' AND player_id = player);
END $$;
