CREATE OR REPLACE FUNCTION create_currency(its_code text, its_decimals smallint, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO currencies (code, decimals, created_at) VALUES (its_code, its_decimals, at);
  RETURN FOUND;
END $$;
