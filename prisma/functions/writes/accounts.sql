CREATE OR REPLACE FUNCTION create_account(account uuid, player uuid, its_chips text, wallet text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO accounts (id, player_id, chips, wallet_id) VALUES (account, player, its_chips, wallet);
  RETURN FOUND;
END $$;

-- Gives the ledger entry, with its own running balance, which the ledger's check sees.
CREATE OR REPLACE FUNCTION move_chips(w jsonb, at timestamptz) RETURNS ledger
LANGUAGE plpgsql AS $$
DECLARE
  amount bigint := w->'amount';
  -- Of a round's entries only a wallet's have a reference, and those are neither stakes nor payouts.
  lost bigint := CASE WHEN w ? 'roundId' AND NOT w ? 'reference' THEN -amount ELSE 0 END;
  -- A tournament's fee is a stake and its prize a payout, but neither is part of a sitting.
  counted bigint := CASE WHEN w->>'type' IN ('entry-fee', 'prize', 'refund') THEN -amount ELSE lost END;
  entry ledger;
BEGIN
  UPDATE accounts
     SET balance = balance + amount, last_sequence = last_sequence + 1, last_entry_at = greatest(last_entry_at, at),
         last_round_at = CASE WHEN w ? 'opensRound' THEN at ELSE last_round_at END,
         day_loss = loss_in('day', day_loss, last_entry_at, at) + counted,
         week_loss = loss_in('week', week_loss, last_entry_at, at) + counted,
         month_loss = loss_in('month', month_loss, last_entry_at, at) + counted,
         sitting_since = CASE WHEN begins_sitting(w, sitting_loss, last_round_at, at) THEN at ELSE sitting_since END,
         sitting_wagered = CASE WHEN begins_sitting(w, sitting_loss, last_round_at, at) THEN 0 ELSE sitting_wagered END
                           + greatest(lost, 0),
         sitting_loss = CASE WHEN begins_sitting(w, sitting_loss, last_round_at, at) THEN 0 ELSE sitting_loss END + lost
   WHERE id = (w->>'accountId')::uuid
  RETURNING id, last_sequence, w->>'type', amount, balance, (w->>'roundId')::uuid, w->>'reference', last_entry_at
    INTO STRICT entry;
  RETURN entry;
END $$;
