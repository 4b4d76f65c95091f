-- A player's restrictions and limits, with what it has used of them: see `Standing` in src/core/play/standing.ts.
CREATE OR REPLACE FUNCTION standing_of(player uuid, moment timestamptz) RETURNS jsonb
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT
AS $$
BEGIN
  RETURN (
    SELECT standing || jsonb_build_object('usage', jsonb_build_object(
             'dailyLoss', loss_in('day', day_loss, last_entry_at, moment),
             'weeklyLoss', loss_in('week', week_loss, last_entry_at, moment),
             'monthlyLoss', loss_in('month', month_loss, last_entry_at, moment),
             'openRounds', (SELECT count(*) FROM open_stakes o WHERE o.player_id = player
                               AND (SELECT tournament_id FROM sessions WHERE id = o.session_id) IS NULL),
             'sitting', CASE WHEN sitting_loss IS NOT NULL AND still_sitting(last_round_at, moment) THEN
               jsonb_build_object('since', epoch_ms(sitting_since), 'wagered', sitting_wagered, 'net', -sitting_loss) END,
             'lastRoundAt', epoch_ms(last_round_at)))
      FROM players JOIN accounts USING (id) WHERE id = player);
END $$;
