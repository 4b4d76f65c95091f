-- A player's stakes less payouts, from a moment up to one of its ledger entries. That is the fall in its balance,
-- transfers apart, so no stake need be read.
CREATE OR REPLACE FUNCTION loss_since(player uuid, moment timestamptz, up_to integer) RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
DECLARE
  opening integer := last_entry_before(player, up_to, moment);
BEGIN
  -- A wallet's balance is not here.
  IF (SELECT wallet_id IS NOT NULL FROM accounts WHERE id = player) THEN
    RETURN (SELECT coalesce(-sum(amount), 0) FROM ledger
             WHERE player_id = player AND sequence > opening AND sequence <= up_to AND type NOT LIKE 'wallet-%');
  END IF;
  RETURN coalesce((SELECT balance_after FROM ledger WHERE player_id = player AND sequence = opening), 0)
       + (SELECT coalesce(sum(amount), 0) FROM ledger
           WHERE player_id = player AND sequence > opening AND sequence <= up_to AND round_id IS NULL
             AND type NOT IN ('entry-fee', 'prize', 'refund'))
       - (SELECT balance_after FROM ledger WHERE player_id = player AND sequence = up_to);
END $$;
