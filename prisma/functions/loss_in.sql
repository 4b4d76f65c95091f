-- What one of a player's loss counters comes to at a moment: nothing, once its day, week or month has passed.
CREATE OR REPLACE FUNCTION loss_in(unit text, counter bigint, counted_at timestamptz, moment timestamptz) RETURNS bigint
LANGUAGE sql STABLE
AS $$
  SELECT CASE WHEN counted_at >= date_trunc(unit, moment, 'UTC') THEN counter ELSE 0 END
$$;
