/** Edits that an operator might make to a settled round that was stood on, each with the check that must notice. */
export const EDITS = {
  card: [
    'cards',
    (round) => {
      const dealt = round.events.find(({ type }) => type === 'card');
      dealt.card = dealt.card[0] + (dealt.card[1] === 'S' ? 'C' : 'S');
      round.seats[0].hands[0].cards[0] = dealt.card;
    },
  ],
  payout: [
    'replay',
    (round) => {
      round.events.at(-1).amount += 10;
      round.seats[0].payout += 10;
    },
  ],
  decision: ['replay', (round) => (round.events.find(({ action }) => action === 'stand').action = 'hit')],
  time: ['hash', (round) => (round.shoe.committedAt = '2001-01-01T00:00:00.000Z')],
  seed: ['commitment', (round) => (round.shoe.serverSeed = 'ab'.repeat(32))],
  'withheld seed': ['commitment', (round) => (round.shoe.serverSeed = null)],
  'client seed': ['cards', (round) => (round.shoe.clientSeed = 'another')],
  shape: ['replay', (round) => delete round.events],
};

/** SQL that stores a round `count` more times. `changes` is JSON of the columns that differ, and may use `n`. */
export const copiesOfRound = (id, count, changes) => `
  INSERT INTO rounds SELECT copy.*
    FROM rounds r, generate_series(1, ${count}) n,
         LATERAL (SELECT (${changes})::jsonb AS changes, n OFFSET 0) c, jsonb_populate_record(r, c.changes) copy
   WHERE r.id = '${id}'`;

/** Plays rounds until one that is neither first nor last has a stand, and returns them with its index. */
export async function playHistory(player, session) {
  const rounds = [];
  const target = () =>
    rounds
      .slice(0, -1)
      .findIndex((round, index) => index > 0 && round.events.some(({ action }) => action === 'stand'));
  while (target() < 0) rounds.push((await player.play(session, { clientSeed: 'seed' })).round);
  return { rounds, index: target() };
}
