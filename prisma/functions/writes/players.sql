CREATE OR REPLACE FUNCTION create_player(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO players (id, name, external_id, brand, created_at)
  SELECT *, at FROM jsonb_to_record(w) AS (id uuid, name text, "externalId" text, brand text);
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION rename_player(player uuid, new_name text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE players SET name = new_name, standing_version = standing_version + 1 WHERE id = player;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION set_standing(player uuid, new_standing jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE players SET standing = new_standing, standing_version = standing_version + 1 WHERE id = player;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION erase_player(player uuid, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE players SET name = '', external_id = NULL, erased_at = at, standing_version = standing_version + 1
   WHERE id = player;
  RETURN FOUND;
END $$;
