-- Whether a request with this idempotency key is waiting for its debit, and may still make its move.
CREATE OR REPLACE FUNCTION key_held(request_key uuid, moment timestamptz) RETURNS boolean
LANGUAGE plpgsql STABLE
AS $$
BEGIN
  RETURN EXISTS (SELECT FROM wallet_transactions WHERE key_id = request_key AND due_at > moment);
END $$;
