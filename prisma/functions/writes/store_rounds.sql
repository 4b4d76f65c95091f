-- Adds settled rounds to the history. Each is a `RoundRow` with its `seats`: see src/core/history/round-row.ts.
CREATE OR REPLACE FUNCTION store_rounds(settled jsonb[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO rounds (
    id, session_id, committed_at, started_at, settled_at, number, shoe_number, first_card, format_version, sandbox,
    stacked, table_id, player_ids, events, client_seed, server_seed_hash, server_seed, previous_hash, hash, verbatim,
    release, paytables, currency, tried_currency, brand, tournament_id)
  SELECT id, "sessionId", "committedAt", "startedAt", "settledAt", number, "shoeNumber", "firstCard", "formatVersion",
         sandbox, stacked, "tableId", "playerIds", events, "clientSeed", decode("serverSeedHash", 'hex'),
         decode("serverSeed", 'hex'), decode("previousHash", 'hex'), decode(hash, 'hex'), verbatim, release, paytables,
         currency, "triedCurrency", brand, "tournamentId"
    FROM unnest(settled) round, jsonb_to_record(round) AS (
           id uuid, "sessionId" uuid, "committedAt" timestamptz, "startedAt" timestamptz, "settledAt" timestamptz,
           number integer, "shoeNumber" integer, "firstCard" smallint, "formatVersion" smallint, sandbox boolean,
           stacked boolean, "tableId" text, "playerIds" uuid[], events text, "clientSeed" text,
           "serverSeedHash" text, "serverSeed" text, "previousHash" text, hash text, verbatim text,
           release text, paytables text, currency text, "triedCurrency" text, brand text, "tournamentId" uuid);

  INSERT INTO round_seats (
    settled_at, round_id, sandbox, stacked, table_id, currency, brand, tournament_id,
    seat, player_id, bet, insurance, wagered, payout, split, doubled, outcomes, side_bets)
  SELECT (round->>'settledAt')::timestamptz, (round->>'id')::uuid, (round->'sandbox')::boolean,
         (round->'stacked')::boolean, round->>'tableId', round->>'currency', round->>'brand',
         (round->>'tournamentId')::uuid, seats.*
    FROM unnest(settled) round, jsonb_to_recordset(round->'seats') AS seats (
           seat smallint, "playerId" uuid, bet integer, insurance integer, wagered bigint, payout bigint,
           split boolean, doubled boolean, outcomes text[], "sideBets" jsonb);
END $$;
