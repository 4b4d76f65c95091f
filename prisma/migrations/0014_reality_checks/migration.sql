-- Null until the player is first given reality checks, so nobody else's row grows.
ALTER TABLE accounts
  ADD sitting_since timestamptz(3),
  ADD sitting_wagered bigint,
  ADD sitting_loss bigint;
