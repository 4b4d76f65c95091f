-- The time of all replicas: the database's clock, held still while it is behind the closed books.
CREATE OR REPLACE FUNCTION service_time() RETURNS timestamptz
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN (SELECT greatest(service_now(), closed_until) FROM books WHERE id = 1);
END $$;
