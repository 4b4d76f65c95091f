-- Every leaderboard asks who is erased.
CREATE INDEX players_erased_idx ON players (id) WHERE erased_at IS NOT NULL;
