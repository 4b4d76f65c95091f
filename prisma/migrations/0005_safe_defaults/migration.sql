ALTER TABLE tables ADD live boolean NOT NULL DEFAULT true;

DROP TRIGGER terms_are_final ON tables;
-- The built-in tables that a program can beat. Every release made them at its first start, so the ids are theirs.
UPDATE tables SET live = false WHERE id IN ('las-vegas', 'atlantic-city', 'single-deck');
CREATE TRIGGER terms_are_final BEFORE UPDATE ON tables FOR EACH ROW
  WHEN (OLD.retired_at IS NOT NULL
     OR to_jsonb(OLD) - '{retired_at,paused,name,live}'::text[] <> to_jsonb(NEW) - '{retired_at,paused,name,live}'::text[])
  EXECUTE FUNCTION refuse_change();

ALTER TABLE staff_keys ADD made_by uuid, ADD belongings text CHECK (belongings IN ('ended', 'handed-over'));
ALTER TABLE tokens ADD made_by uuid;
ALTER TABLE launches ADD made_by uuid;
ALTER TABLE webhooks ADD made_by uuid, ADD max_bytes integer, ADD failing_since timestamptz(3);

-- The log says which key made what.
UPDATE staff_keys made SET made_by = k.id
  FROM operator_log l JOIN staff_keys k ON k.id::text = l.actor_id
 WHERE l.action = 'key-created' AND l.subject_id = made.id::text;

UPDATE webhooks made SET made_by = k.id
  FROM operator_log l JOIN staff_keys k ON k.id::text = l.actor_id
 WHERE l.action = 'webhook-created' AND l.subject_id = made.id::text;

UPDATE launches made SET made_by = k.id
  FROM operator_log l JOIN staff_keys k ON k.id::text = l.actor_id
 WHERE l.action = 'launch-created' AND l.subject_id = made.player_id::text
   AND l.created_at = made.expires_at - interval '1 minute';

-- Redeeming a code was not logged, so such a token goes to the latest launch that can have given it.
UPDATE tokens made SET made_by = k.id
  FROM (SELECT DISTINCT ON (t.hash) t.hash, l.actor_id
          FROM tokens t JOIN operator_log l ON l.subject_id = t.player_id::text
         WHERE (l.action IN ('token-created', 'token-replaced') AND l.after->>'tokenId' = t.id::text)
            OR (l.action = 'player-created' AND l.created_at = t.created_at)
            OR (l.action = 'launch-created' AND t.created_at - l.created_at BETWEEN '0' AND '1 minute'
                AND l.details->>'expiresInSeconds' = round(extract(epoch FROM t.expires_at - t.created_at))::text)
         ORDER BY t.hash, l.action = 'launch-created', l.created_at DESC) origin
  JOIN staff_keys k ON k.id::text = origin.actor_id
 WHERE made.hash = origin.hash;

CREATE INDEX staff_keys_made_by_idx ON staff_keys (made_by) WHERE made_by IS NOT NULL;
CREATE INDEX tokens_made_by_idx ON tokens (made_by) WHERE made_by IS NOT NULL;

DROP FUNCTION IF EXISTS write_webhook(jsonb, timestamptz);

-- A review works out from these what a player's loss limits left at each decision.
CREATE INDEX ledger_transfers_idx ON ledger (player_id, sequence) WHERE round_id IS NULL;
CREATE INDEX operator_log_limits_idx ON operator_log (subject_id, created_at) WHERE action = 'limits-changed';
