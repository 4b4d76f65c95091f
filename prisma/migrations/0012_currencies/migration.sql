CREATE TABLE currencies (
  code text PRIMARY KEY,
  decimals smallint NOT NULL CHECK (decimals BETWEEN 0 AND 8),
  created_at timestamptz(3) NOT NULL
);

-- An account's chips may now be a currency's code.
ALTER TABLE accounts DROP CONSTRAINT accounts_chips_check;

-- Columns with no default, so no row is rewritten. Null is plain chips, and no brand.
ALTER TABLE players ADD brand text;
ALTER TABLE tables ADD currency text REFERENCES currencies ON DELETE RESTRICT ON UPDATE RESTRICT, ADD brand text;
ALTER TABLE sessions ADD currency text, ADD brand text;
-- Play chips have no currency, so the one of the table that they tried, which the receipt states, is kept apart.
ALTER TABLE rounds ADD currency text, ADD tried_currency text, ADD brand text;
ALTER TABLE round_seats ADD currency text, ADD brand text;

-- With no statistics, the planner takes a player's brand for rare, and would read every table to find the retired ones.
CREATE INDEX tables_retired_brand_idx ON tables (brand) WHERE retired_at IS NOT NULL;

-- Each role gets on the currencies what it was granted on the tables.
DO $$
DECLARE
  privilege text;
  role text;
BEGIN
  FOR privilege, role IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class, aclexplode(relacl) WHERE oid = 'tables'::regclass
  LOOP
    EXECUTE format('GRANT %s ON currencies TO %s', privilege, role);
  END LOOP;
END $$;
