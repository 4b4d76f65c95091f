ALTER TABLE operator_log ADD committed_at timestamptz(3);
ALTER TABLE tables ADD changed_at timestamptz(3);

DROP TRIGGER terms_are_final ON tables;
CREATE TRIGGER terms_are_final BEFORE UPDATE ON tables FOR EACH ROW
  WHEN (OLD.retired_at IS NOT NULL
     OR to_jsonb(OLD) - '{retired_at,changed_at,paused,name,live}'::text[]
     <> to_jsonb(NEW) - '{retired_at,changed_at,paused,name,live}'::text[])
  EXECUTE FUNCTION refuse_change();

DROP FUNCTION IF EXISTS table_open, change_table, log_action;
