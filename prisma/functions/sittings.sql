-- A sitting is a run of rounds, at any tables, that ends after half an hour without a bet.
CREATE OR REPLACE FUNCTION still_sitting(last_bet timestamptz, moment timestamptz) RETURNS boolean
LANGUAGE sql STABLE
AS $$
  SELECT coalesce(moment < last_bet + interval '30 minutes', false)
$$;

-- Whether a `move-chips` is the first bet of a sitting, for an account whose sittings are counted.
CREATE OR REPLACE FUNCTION begins_sitting(w jsonb, counter bigint, last_bet timestamptz, at timestamptz) RETURNS boolean
LANGUAGE sql STABLE
AS $$
  SELECT counter IS NOT NULL AND w ? 'opensRound' AND NOT still_sitting(last_bet, at)
$$;
