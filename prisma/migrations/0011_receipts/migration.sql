-- Columns with no default, so no round is rewritten. Both are null in receipt formats 1 and 2.
ALTER TABLE rounds ADD release text, ADD paytables text;

-- Its result gains the token's id.
DROP FUNCTION IF EXISTS load_snapshots;
