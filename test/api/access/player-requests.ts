// A request that succeeds, for every route that a player may call. A new route needs a line here.
// Each is given the player, a new sandbox one, and `staff` to set its scene.
import { eventually, ok } from '../../support/api.js';
import { watchAs } from '../../support/stream.js';

/** One of play chips at the default table, open now. */
export const newTournament = (staff) =>
  ok(
    staff.post('/v1/tournaments', {
      name: 'A tournament',
      tableId: 'classic',
      endsAt: new Date(Date.now() + 3_600_000).toISOString(),
      rounds: 5,
      startingChips: 10_000,
      prizePercents: [100],
      sandbox: true,
    }),
  );

const reading = (path) => (player) => player.get(path);
const inTurn = async (player) => player.deal(await player.open(), 'TS 9D 6H 8C');
const ofRound = (tail) => async (player) => {
  const { round } = await player.deal(await player.open(), 'TS 9D TH 8C', 'stand');
  return player.get(`/v1/rounds/${round.id}${tail}`);
};
const onceSealed = (send) =>
  eventually(async () => {
    const reply = await send();
    return reply.body.code !== 'not-sealed' && reply;
  });
const onSession = (body, send) => async (player, staff) => send(player, await player.open(body), staff);
const onTournament = (send) => async (player, staff) =>
  send(player, `/v1/tournaments/${(await newTournament(staff)).id}`);
const SHARED = { shared: true };

export const PLAYER_REQUESTS = {
  getPlayer: reading('/v1/players/me'),
  getSkill: reading('/v1/players/me/skill'),
  getStatistics: reading('/v1/players/me/statistics'),
  listLedger: reading('/v1/players/me/ledger'),
  exportLedger: reading('/v1/ledger/export'),
  async refill(player, staff) {
    await ok(staff.transfer(player, 'withdrawal', 100_000));
    return player.post('/v1/players/me/refills');
  },
  listTokens: reading('/v1/players/me/tokens'),
  async endToken(player, staff) {
    const { tokenId } = await staff.newToken(player, { keepOthers: true });
    return player.delete(`/v1/players/me/tokens/${tokenId}`);
  },

  getLimits: reading('/v1/players/me/limits'),
  getLimitsLeft: reading('/v1/players/me/limits/left'),
  setLimits: (player) => player.put('/v1/players/me/limits', { maxStake: 500 }),
  changeLimits: (player) => player.patch('/v1/players/me/limits', { maxStake: 500 }),
  addRestriction: (player) => player.restrict(player, 'self-exclusion'),
  acknowledgeRealityCheck: (player) => player.post('/v1/players/me/reality-checks'),

  openSession: (player) => player.post('/v1/sessions'),
  listSessions: onSession({}, (player) => player.get('/v1/sessions')),
  getSession: onSession({}, (player, { id }) => player.get(`/v1/sessions/${id}`)),
  closeSession: onSession({}, (player, { id }) => player.delete(`/v1/sessions/${id}`)),
  placeBets: onSession({}, (player, session) => player.bet(session)),
  takeAction: async (player) => player.act(await inTurn(player), 'stand'),
  getAdvice: async (player) => player.get(`/v1/sessions/${(await inTurn(player)).id}/advice`),
  takeSeat: onSession(SHARED, (player, session) => player.sit(session)),
  leaveSeat: onSession(SHARED, (player, session) => player.leave(session, 1)),
  invitePlayers: onSession({ ...SHARED, invited: [] }, (player, { id }) =>
    player.post(`/v1/sessions/${id}/invitations`, { invited: [player.id] }),
  ),
  createTicket: onSession({}, (player, { id }) => player.post(`/v1/sessions/${id}/tickets`)),
  streamSession: onSession({}, async (player, session) => {
    const stream = await watchAs(player, session);
    const body = await stream.until(() => true);
    stream.close();
    return { status: stream.status, body };
  }),

  listRounds: reading('/v1/rounds'),
  exportRounds: reading('/v1/rounds/export'),
  getRound: ofRound(''),
  verifyRound: ofRound('/verification'),
  reviewRound: ofRound('/review'),
  async getRoundProof(player) {
    const { round } = await player.deal(await player.open(), 'TS 9D TH 8C', 'stand');
    return onceSealed(() => player.get(`/v1/rounds/${round.id}/proof`));
  },

  listTournaments: reading('/v1/tournaments'),
  getTournament: onTournament((player, path) => player.get(path)),
  enterTournament: onTournament((player, path) => player.post(`${path}/entries`)),
  getStandings: onTournament((player, path) => player.get(`${path}/standings`)),

  listTables: reading('/v1/tables'),
  getTable: reading('/v1/tables/classic'),
  listCurrencies: reading('/v1/currencies'),
  getEmbedding: reading('/v1/embedding'),
  getStrategy: reading('/v1/tables/classic/strategy'),
  analyseHand: (player) =>
    player.post('/v1/analysis/hand', { tableId: 'classic', cards: ['TS', '9H'], upcard: '6D' }),
  analyseStrategy: (player) => player.post('/v1/analysis/strategy', {}),
  analyseCount: (player) => player.post('/v1/analysis/count', { rules: { maxHands: 1 } }),
  analyseHouseEdge: (player) => player.post('/v1/analysis/house-edge', {}),
  getJournalKey: reading('/v1/journal/key'),
  getCheckpoint: reading('/v1/journal/checkpoint'),
  getTile: (player) => onceSealed(() => player.get('/v1/journal/tile/0/000.p/1')),
};
