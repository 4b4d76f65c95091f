CREATE OR REPLACE FUNCTION count_webhooks() RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(2121, 2);
  RETURN (SELECT count(*) FROM webhooks);
END $$;

CREATE OR REPLACE FUNCTION webhook_claimed(webhook uuid, its_claim bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM webhooks WHERE id = webhook AND claim = its_claim FOR UPDATE;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION webhook_reached(webhook uuid, journal_index bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM webhooks WHERE id = webhook AND next_index >= journal_index FOR UPDATE;
  RETURN FOUND;
END $$;
