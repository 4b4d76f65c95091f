-- A standby that shows a replica's mark has replayed all that was committed before it.
ALTER TABLE replicas ADD COLUMN mark bigint NOT NULL DEFAULT 0;
