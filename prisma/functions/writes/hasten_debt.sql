CREATE OR REPLACE FUNCTION hasten_debt(debt uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE wallet_transactions SET due_at = least(due_at, at) WHERE id = debt AND ended_at IS NULL;
  RETURN true;
END $$;
