-- What the loss limits leave an account at a moment. Null if there are none.
CREATE OR REPLACE FUNCTION allowance_of(account accounts, limits jsonb, moment timestamptz) RETURNS bigint
LANGUAGE plpgsql STABLE
AS $$
BEGIN
  IF limits IS NULL THEN
    RETURN NULL;
  END IF;
  RETURN least((limits->'dailyLoss')::bigint - loss_in('day', account.day_loss, account.last_entry_at, moment),
               (limits->'weeklyLoss')::bigint - loss_in('week', account.week_loss, account.last_entry_at, moment),
               (limits->'monthlyLoss')::bigint - loss_in('month', account.month_loss, account.last_entry_at, moment));
END $$;
