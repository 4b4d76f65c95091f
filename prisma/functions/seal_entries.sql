-- Numbers pending entries from `first`, and adds the nodes of the tree that they complete. It gives false, having
-- written nothing, if another sealer came first.
CREATE OR REPLACE FUNCTION seal_entries(first bigint, entries json, nodes json) RETURNS boolean
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off
AS $$
DECLARE
  sealed integer;
BEGIN
  UPDATE journal_head SET size = size + json_array_length(entries) WHERE id = 1 AND size = first;
  IF NOT FOUND THEN
    RETURN false;
  END IF;

  WITH taken AS (
    DELETE FROM journal_pending p
     USING ROWS FROM (json_to_recordset(entries) AS (id bigint, hash text, salt uuid))
           WITH ORDINALITY AS e (id, hash, salt, place)
     WHERE p.id = e.id
    RETURNING first + place - 1 AS index, at, subject_id, sequence, type, decode(e.hash, 'hex'), salt)
  INSERT INTO journal SELECT * FROM taken ORDER BY index;
  GET DIAGNOSTICS sealed = ROW_COUNT;
  IF sealed <> json_array_length(entries) THEN
    RAISE EXCEPTION 'a pending entry has gone';
  END IF;

  INSERT INTO journal_tree
  SELECT level, "position", decode(hash, 'hex') FROM json_to_recordset(nodes) AS (level smallint, "position" bigint, hash text);
  RETURN true;
END $$;
