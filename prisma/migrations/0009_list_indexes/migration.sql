-- Indexes for the filters of lists. None holds a column that a bet or an action changes in `sessions`.
DROP INDEX sessions_lobby_idx;
CREATE INDEX sessions_lobby_idx ON sessions (status, sandbox, id) WHERE shared;
CREATE INDEX sessions_table_lobby_idx ON sessions (table_id, status, sandbox, id) WHERE shared;
-- Only the list spells the condition so. Otherwise a plan made while the table was small could read this whole index
-- to count one owner's open sessions.
CREATE INDEX sessions_open_idx ON sessions (id) WHERE status || '' = 'open';

-- These two grow with every round, so each keeps a short stand-in for its key, and queries check the whole key too.
CREATE INDEX rounds_hash_idx ON rounds (substr(hash, 1, 7));
CREATE INDEX round_seats_period_idx ON round_seats (uuid_hash_extended(player_id, 0), settled_at);

CREATE INDEX tables_created_at_id_idx ON tables (created_at DESC, id);
CREATE INDEX tables_live_idx ON tables (created_at DESC, id) WHERE live;
CREATE INDEX tables_not_live_idx ON tables (created_at DESC, id) WHERE NOT live;
CREATE INDEX tables_retired_idx ON tables (created_at DESC, id) WHERE retired_at IS NOT NULL;
CREATE INDEX tables_unretired_idx ON tables (created_at DESC, id) WHERE retired_at IS NULL;

-- An index on an expression has no statistics until then.
ANALYZE rounds, round_seats;
