-- Has `move_chips` count an account's sittings from now on. The one under way is read back from the ledger, over
-- 10,000 entries at most, since the account is locked meanwhile.
CREATE OR REPLACE FUNCTION count_sittings(account uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  counted accounts;
  entry ledger;
  wagered bigint := 0;
  lost bigint := 0;
BEGIN
  SELECT * INTO STRICT counted FROM accounts WHERE id = account;
  IF counted.sitting_loss IS NOT NULL THEN
    RETURN true;
  END IF;
  -- An entry of this same batch is not in the ledger yet. Failing has each of its changes tried alone.
  IF counted.last_sequence > 0
     AND NOT EXISTS (SELECT FROM ledger WHERE player_id = account AND sequence = counted.last_sequence) THEN
    RETURN false;
  END IF;

  counted.sitting_wagered := 0;
  counted.sitting_loss := 0;
  FOR entry IN SELECT * FROM ledger WHERE player_id = account ORDER BY sequence DESC LIMIT 10000 LOOP
    EXIT WHEN NOT still_sitting(entry.created_at, coalesce(counted.sitting_since, at));
    CONTINUE WHEN entry.round_id IS NULL OR entry.type IN ('wallet-debit', 'wallet-credit');
    wagered := wagered + greatest(-entry.amount, 0);
    lost := lost - entry.amount;
    IF entry.type = 'bet' THEN
      counted.sitting_since := entry.created_at;
      counted.sitting_wagered := wagered;
      counted.sitting_loss := lost;
    END IF;
  END LOOP;
  UPDATE accounts
     SET sitting_since = coalesce(counted.sitting_since, at),
         sitting_wagered = counted.sitting_wagered, sitting_loss = counted.sitting_loss
   WHERE id = account;
  RETURN FOUND;
END $$;
