-- Makes a `Write` of src/store/writes/write.ts, and says whether its row was there. An unknown kind is an error.
-- `commit_changes` itself calls the four whose results it gathers.
CREATE OR REPLACE FUNCTION write_row(w jsonb, at timestamptz) RETURNS boolean
LANGUAGE plpgsql
AS $$
DECLARE
  kind text := w->>'kind';
BEGIN
  CASE kind
  WHEN 'update-session' THEN RETURN update_session(w, at);
  WHEN 'make-current' THEN RETURN make_current((w->>'playerId')::uuid, (w->>'sessionId')::uuid);
  WHEN 'open-stake' THEN RETURN open_stake((w->>'roundId')::uuid, (w->>'playerId')::uuid, (w->>'sessionId')::uuid);
  WHEN 'reveal-seed' THEN RETURN reveal_seed((w->>'sessionId')::uuid, (w->'shoeNumber')::integer, w->>'serverSeed');
  WHEN 'create-session' THEN RETURN create_session(w, at);
  WHEN 'invite-players' THEN RETURN invite_players(w);
  WHEN 'give-up-session' THEN RETURN give_up_session((w->>'id')::uuid);
  WHEN 'join-session' THEN RETURN join_session((w->>'playerId')::uuid, (w->>'sessionId')::uuid);

  WHEN 'open-transaction' THEN RETURN open_transaction(w, at);
  WHEN 'end-transaction' THEN RETURN end_transaction(w, at);
  WHEN 'roll-back-debit' THEN RETURN roll_back_debit((w->>'id')::uuid, (w->>'rollbackId')::uuid, w->>'error', at);
  WHEN 'hasten-debt' THEN RETURN hasten_debt((w->>'id')::uuid, at);
  WHEN 'note-wallet-balance' THEN
    RETURN note_wallet_balance(
      (w->>'accountId')::uuid, (w->'balance')::bigint, (w->'unlessChangedFrom')::bigint, (w->>'keyId')::uuid);
  WHEN 'create-wallet' THEN RETURN create_wallet(w->>'id', w->>'url', w->>'secret', (w->>'madeBy')::uuid, at);
  WHEN 'redirect-wallet' THEN RETURN redirect_wallet(w->>'id', w->>'url', (w->>'madeBy')::uuid, at);
  WHEN 'rotate-wallet' THEN RETURN rotate_wallet(w->>'id', w->>'secret', (w->>'oldSecretUntil')::timestamptz, at);

  WHEN 'score-entry' THEN RETURN score_entry((w->>'tournamentId')::uuid, w);
  WHEN 'note-tournament-bet' THEN RETURN note_tournament_bet((w->>'id')::uuid);
  WHEN 'enter-tournament' THEN RETURN enter_tournament((w->>'tournamentId')::uuid, w);
  WHEN 'create-tournament' THEN RETURN create_tournament(w, at);
  WHEN 'close-tournament' THEN RETURN close_tournament((w->>'id')::uuid, (w->'cancels')::boolean, at);
  WHEN 'pay-entries' THEN RETURN pay_entries((w->>'id')::uuid, w->'prizes', at);

  WHEN 'create-player' THEN RETURN create_player(w, at);
  WHEN 'create-account' THEN
    RETURN create_account((w->>'id')::uuid, (w->>'playerId')::uuid, w->>'chips', w->>'walletId');
  WHEN 'rename-player' THEN RETURN rename_player((w->>'playerId')::uuid, w->>'name');
  WHEN 'set-standing' THEN RETURN set_standing((w->>'playerId')::uuid, w->'standing');
  WHEN 'count-sittings' THEN RETURN count_sittings((w->>'accountId')::uuid, at);
  WHEN 'erase-player' THEN RETURN erase_player((w->>'playerId')::uuid, at);

  WHEN 'create-token' THEN RETURN create_token(w, at);
  WHEN 'end-token' THEN RETURN end_token(w->>'hash');
  WHEN 'end-orphaned-tokens' THEN RETURN end_orphaned_tokens();
  WHEN 'create-launch' THEN RETURN create_launch(w);
  WHEN 'use-launch' THEN RETURN use_launch(w->>'hash');
  WHEN 'sign-out' THEN RETURN sign_out(ARRAY(SELECT jsonb_array_elements_text(w->'playerIds')::uuid));

  WHEN 'create-key' THEN RETURN create_key(w, at);
  WHEN 'note-key-use' THEN RETURN note_key_use((w->>'id')::uuid, at);
  WHEN 'revoke-key-alone' THEN RETURN revoke_key_alone((w->>'id')::uuid, at);

  WHEN 'create-currency' THEN RETURN create_currency(w->>'code', (w->'decimals')::smallint, at);
  WHEN 'create-table' THEN RETURN create_table(w->'table', at);
  WHEN 'change-table' THEN RETURN change_table(w->>'id', w->>'name', (w->'paused')::boolean, (w->'live')::boolean, at);
  WHEN 'retire-table' THEN RETURN retire_table(w->>'id', at);

  WHEN 'create-webhook' THEN RETURN create_webhook(w, at);
  WHEN 'redirect-webhook' THEN RETURN redirect_webhook((w->>'id')::uuid, w->>'url', (w->>'madeBy')::uuid, at);
  WHEN 'rotate-webhook' THEN
    RETURN rotate_webhook((w->>'id')::uuid, w->>'secret', (w->>'oldSecretUntil')::timestamptz, at);
  WHEN 'rewind-webhook' THEN RETURN rewind_webhook((w->>'id')::uuid, (w->'from')::bigint, at);
  WHEN 'disable-webhook' THEN RETURN disable_webhook((w->>'id')::uuid, w->>'error', at);
  WHEN 'delete-webhook' THEN RETURN delete_webhook((w->>'id')::uuid);

  WHEN 'settle-in' THEN RETURN settle_in();
  WHEN 'begin-recovery' THEN RETURN begin_recovery(w, at);
  WHEN 'finish-recovery' THEN RETURN finish_recovery();
  END CASE;
END $$;
