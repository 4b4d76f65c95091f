-- A staff key, with those that it made or was handed, to any depth. It leaves out those that have ended already.
CREATE OR REPLACE FUNCTION key_family(root uuid) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN ARRAY(
    WITH RECURSIVE family (id) AS (
      SELECT root
      UNION SELECT k.id FROM staff_keys k JOIN family f ON k.made_by = f.id WHERE k.belongings IS DISTINCT FROM 'ended')
    SELECT id FROM family);
END $$;
