ALTER TABLE players ADD recent_sessions uuid[];

-- Who moved last is not known of the sessions that are open now, so they go by their last change.
UPDATE players SET recent_sessions = recent.ids[:200]
  FROM (SELECT p.player_id, array_agg(s.id ORDER BY s.changed_at DESC, s.id DESC) AS ids
          FROM sessions s JOIN session_players p ON p.session_id = s.id
         WHERE s.status = 'open' GROUP BY p.player_id) recent
 WHERE id = recent.player_id;
