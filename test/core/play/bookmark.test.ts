import { bookmarkOf, sessionAt } from '../../../src/core/play/bookmark.js';
import { viewOf } from '../../../src/core/play/view.js';
import { ANN, BOB, forAnyGame, sessionsOf } from '../../support/pure-play.js';

const PLAYERS = new Map([ANN, BOB].map((player) => [player.id, player]));
const replies = (session) =>
  [ANN, BOB].map(({ id }) => JSON.stringify(viewOf(session, id, { balance: 100 }, { advice: true })));

test('a bookmark gives the same reply, at once, after the next move and when the session has closed', () => {
  forAnyGame((game) => {
    const sessions = sessionsOf(game);
    sessions.forEach((then, index) => {
      const bookmark = JSON.parse(JSON.stringify(bookmarkOf(then)));
      for (const end of [index + 1, index + 2, sessions.length]) {
        const since = sessions.slice(index, end);
        const round = since.findLast(({ round }) => round?.id === bookmark[0])?.round ?? null;
        const isRetired = since.at(-1).shoe.number > then.shoe.number;
        const revealedSeed = isRetired ? then.shoe.serverSeed : null;
        expect(replies(sessionAt(bookmark, since.at(-1), round, PLAYERS, revealedSeed))).toEqual(
          replies(then),
        );
      }
    });
  });
});

test('a bookmark holds no secret seed and no name', () => {
  forAnyGame((game) => {
    for (const session of sessionsOf(game))
      expect(JSON.stringify(bookmarkOf(session))).not.toMatch(
        new RegExp(`Ann|Bob|${session.shoe.serverSeed}`),
      );
  });
});
