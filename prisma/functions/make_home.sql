-- Says that the data belongs where it now lies.
CREATE OR REPLACE FUNCTION make_home() RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$
BEGIN
  DELETE FROM home;
  INSERT INTO home VALUES (place_of('home'::regclass, pg_current_xact_id()::xid));
END $$;
