-- Changes whenever a replica starts or has a heartbeat.
CREATE OR REPLACE FUNCTION replica_pulse() RETURNS text
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN (SELECT count(*) || ' ' || coalesce(sum(hashtext(id || ' ' || beats)), 0) FROM replicas);
END $$;
