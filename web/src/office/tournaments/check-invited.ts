import type { BlackjackClient, CreateTournament, Table } from 'blackjack-service/client';
import { NO_CURRENCY } from '../../../../src/core/books/chips.js';
import { unlessMissing } from '../../shell/service.js';
import { getPlayer } from '../players/players.js';

/** Throws at the first invitation that the service would refuse, by the name that was typed for it. */
export async function checkInvited(
  client: BlackjackClient,
  terms: CreateTournament,
  tables: Table[],
): Promise<void> {
  const brand = terms.brand?.toLowerCase() ?? tables.find(({ id }) => id === terms.tableId)?.brand;
  for (const name of terms.invited ?? []) {
    const typed = name.replace(/^external:/i, '');
    const player = await getPlayer(client, name).catch(unlessMissing);
    if (!player) throw new Error(`No player has the id or external id “${typed}”.`);
    const hasChips = terms.sandbox
      ? player.sandbox
      : !player.sandbox && (player.currency ?? NO_CURRENCY) === terms.currency;
    if (!hasChips || (brand && player.brand !== brand))
      throw new Error(`${player.name} (${typed}) has other chips or another brand than the tournament.`);
  }
}
