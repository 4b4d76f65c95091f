-- Null unless the session is by invitation, so no other row grows.
ALTER TABLE sessions ADD viewers uuid[];
