CREATE OR REPLACE FUNCTION tournament_enterable(tournament uuid, player uuid, most integer) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM tournaments WHERE id = tournament AND closed_at IS NULL AND entrants <= most FOR NO KEY UPDATE;
  RETURN FOUND AND NOT EXISTS (SELECT FROM tournament_entries WHERE tournament_id = tournament AND player_id = player);
END $$;

-- One that has bets can never be cancelled, so only the first few bets queue for its row.
CREATE OR REPLACE FUNCTION tournament_uncancelled(tournament uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT has_bets FROM tournaments WHERE id = tournament) THEN
    RETURN true;
  END IF;
  PERFORM FROM tournaments WHERE id = tournament AND NOT cancelled FOR NO KEY UPDATE;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION tournament_closable(tournament uuid, only_unplayed boolean) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM tournaments
    WHERE id = tournament AND closed_at IS NULL AND NOT (only_unplayed AND has_bets) FOR NO KEY UPDATE;
  RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION tournament_paid(tournament uuid, entries integer) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM tournaments WHERE id = tournament AND paid = entries AND settled_at IS NULL FOR NO KEY UPDATE;
  RETURN FOUND;
END $$;

-- These two also tell a decision what to refuse. Each gives a tournament, if there is one.
CREATE OR REPLACE FUNCTION unsettled_tournament_of(player uuid) RETURNS uuid
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  RETURN (SELECT tournament_id FROM tournament_entries WHERE player_id = player AND prize IS NULL LIMIT 1);
END $$;

CREATE OR REPLACE FUNCTION open_tournament_at(its_table text) RETURNS uuid
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  RETURN (SELECT id FROM tournaments
           WHERE settled_at IS NULL AND closed_at IS NULL AND table_id = its_table AND chips <> 'sandbox' LIMIT 1);
END $$;
