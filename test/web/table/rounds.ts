import { eventually, ok } from '../../support/api.js';

/** With no insurance, peek or surrender, a seat has one decision to stand on, or none if it has a blackjack. */
export const PLAIN_RULES = {
  insurance: false,
  evenMoney: false,
  holeCard: 'no-peek-all-bets',
  surrender: 'none',
};

export const openTable = (site, player, { id }, options) =>
  site.openAs(player.token, `/#/play/${id}`, options);

/** A player with this many cents at the table `euro`. */
export async function withEuros(world, cents = 100_000) {
  const { id, token } = await ok(world.operator.post('/v1/players', { name: 'Kim', currency: 'EUR' }));
  const player = Object.assign(world.anyone.at(world.url), { id, token });
  await ok(world.operator.transfer(player, 'deposit', cents));
  return { player, session: await player.open({ tableId: 'euro' }) };
}

/** The session, once this round of it is dealt. */
export const dealt = (player, session, number) =>
  eventually(async () => {
    const view = await player.session(session);
    return view.round?.number === number && view.round.phase !== 'betting' && view;
  });

/** Live cards cannot be stacked, so this deals until the player has a decision. */
export async function dealUntilTurn(player, session, pressDeal) {
  for (let number = ((await player.session(session)).round?.number ?? 0) + 1; ; number++) {
    await pressDeal();
    const view = await dealt(player, session, number);
    if (view.legalActions.length > 0) return view;
  }
}
