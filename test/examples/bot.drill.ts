import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Api, eventually, ok, times } from '../support/api.js';
import { ROOT } from '../support/database.js';
import { documented } from '../support/manual.js';
import { gatherOutput } from '../support/process.js';
import { startProxy } from '../support/proxy.js';
import { useService } from '../support/service.js';

const world = useService();
const SCOPES = ['play', 'accounts', 'transfers', 'read'];
const START = 100_000;

const runs = [];
let proxy, key, brand, ann, bot;

/** Python, in the bot's folder. `say` waits for each reply while the input is still open. */
function python(args, env) {
  const settings = { BLACKJACK_URL: proxy.url, BLACKJACK_KEY: key, BLACKJACK_BRAND: brand, ...env };
  const child = spawn('python3', ['-B', ...args], {
    cwd: join(ROOT, 'examples/bot'),
    env: { PATH: process.env.PATH, ...settings },
  });
  const run = gatherOutput(
    child,
    once(child, 'close').then(([code]) => code),
  );
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.on('error', () => {});
  run.end = (input) => (child.stdin.end(input), run.ended);
  run.say = async (command, member = ann) => {
    child.stdin.write(`${member}: ${command}\n`);
    const { value } = await replies.next();
    if (value === undefined) throw new Error((await run.ended).stderr);
    return value.replace(`${member}: `, '');
  };
  return runs[runs.push(run) - 1];
}

const startBot = (env) => python(['bot.py'], env);
const newMember = () => `chat:${randomUUID().slice(0, 8)}`;
const requests = () => proxy.requests.map(({ method, url }) => `${method} ${url}`);
const find = async (member) =>
  (await world.auditor.all(`/v1/players?externalId=${encodeURIComponent(member)}`))[0];
const roundsOf = async (member) => world.auditor.all(`/v1/rounds?playerId=${(await find(member)).id}`);

/** The member with a token, for what the bot has no command for. */
async function playerOf(member) {
  await bot.say('top', member);
  return world.operator.newToken(new Api(world.url, undefined, (await find(member)).id));
}

async function stack(cards) {
  const player = await playerOf(ann);
  await player.deal(await player.open({ resume: true }), cards);
  proxy.spoil();
}

async function finish(reply) {
  while (reply.includes('Say ')) reply = await bot.say(reply.includes('decline') ? 'decline' : 'stand');
  return reply;
}

const playRound = async (command = 'deal') => finish(await bot.say(command));

async function tournament(terms) {
  const inSeconds = async (seconds) => new Date(Date.parse(await world.now()) + seconds * 1000).toISOString();
  const { startsIn, ...rest } = terms;
  const body = {
    tableId: 'classic',
    rounds: 2,
    startingChips: 5000,
    prizePercents: [100],
    sandbox: true,
    brand,
  };
  const hours = { startsAt: startsIn && (await inSeconds(startsIn)), endsAt: await inSeconds(3600) };
  return ok(world.operator.post('/v1/tournaments', { ...body, ...hours, ...rest }));
}

beforeAll(async () => {
  proxy = await startProxy(world.url);
  key = (await world.operator.newKey(SCOPES)).token;
});

beforeEach(() => {
  [brand, ann] = [randomUUID().slice(0, 8), newMember()];
  bot = startBot();
});

afterEach(async () => {
  for (const { stdout, stderr } of await Promise.all(runs.splice(0).map((run) => run.end()))) {
    expect(stdout + stderr).not.toContain(key);
    expect(stderr).not.toContain('Traceback');
  }
});

afterAll(() => proxy.stop());

describe('playing', () => {
  test("a first deal makes the player, and every round is in one session at the bot's table", async () => {
    bot = startBot({ BLACKJACK_TABLE: 'european' });
    await playRound();
    const last = await playRound('deal 1,500');
    const rounds = await roundsOf(ann);
    expect(rounds.map(({ tableId, number, seats }) => [tableId, number, seats[0].bet])).toEqual([
      ['european', 2, 1500],
      ['european', 1, 100],
    ]);
    const balance = START + rounds[0].seats[0].net + rounds[1].seats[0].net;
    expect(await find(ann)).toMatchObject({ name: ann, sandbox: true, brand, balance });
    expect(last).toContain(`Chips: ${balance.toLocaleString('en')}.`);
  });

  test('hit is one request, even from a bot that has just started', async () => {
    await stack('2S 9D 3H 9C 4D');
    expect(await startBot().say('hit')).toBe('You: 2♠ 3♥ 4♦ (9). Dealer: 9♦ (9). Say hit or stand.');
    expect(requests()).toEqual(['POST /v1/sessions/current/actions']);
  });

  test.each([
    ['TS 9D QH 9C', ['STAND'], 'You: 10♠ Q♥ (20) win. Dealer: 9♦ 9♣ (18). Net +1,000. Chips: 101,000.'],
    [
      '6S 9D 5H 9C 9H',
      ['Double  down'],
      'You: 6♠ 5♥ 9♥ (20) win. Dealer: 9♦ 9♣ (18). Net +2,000. Chips: 102,000.',
    ],
    ['8S 9D 8H 9C TS 9S', ['split', 'stand'], expect.stringContaining('Hand 2 is to play.')],
    [
      '8S 9D 8H 9C TS 9S',
      ['split', 'stand', '!stand'],
      'You: 8♠ 10♠ (18) push, 8♥ 9♠ (17) lose. Dealer: 9♦ 9♣ (18). Net -1,000. Chips: 99,000.',
    ],
    ['TS AD 9H KC', ['stand'], 'Not now. Say insurance or decline.'],
    ['TS AD 9H KC', ['insurance'], expect.stringContaining('Net +0. Chips: 100,000.')],
    ['TS AD 9H KC', ['decline'], expect.stringContaining('Net -1,000. Chips: 99,000.')],
    ['TS AD 9H KC', ['insurance no'], expect.stringContaining('I do not know that one.')],
    ['TS 9D 9H 9C', ['deal'], expect.stringContaining('Finish this hand first. You: 10♠ 9♥ (19).')],
    ['TS 9D 9H 9C', ['stand', 'hit'], 'You have no hand. Say deal.'],
  ])('%s and %j', async (cards, commands, expected) => {
    await stack(cards);
    let reply;
    for (const command of commands) reply = await bot.say(command);
    expect(reply).toEqual(expected);
  });

  test('a hand left in another session can still be finished', async () => {
    const player = await playerOf(ann);
    await player.deal(await player.open(), 'TS 9D QH 9C');
    await player.deal(await player.open(), 'TS 9D QH 9C', 'stand');
    expect(await bot.say('stand')).toContain('Chips: 102,000.');
  });

  test('a refusal or an unknown command gets a plain line, and the bot goes on', async () => {
    expect(await bot.say('hit')).toBe('You have no hand. Say deal.');
    expect(await bot.say('deal 5')).toMatch(/^Change the bet: .*100/);
    for (const stake of ['-100', '1,5', 'all', '9'.repeat(5000)])
      expect(await bot.say(`deal ${stake}`)).toContain('whole chips');
    expect(await bot.say('@everyone')).toMatch(/^I do not know that one\. Commands: [^@]*$/);
    expect(await bot.say('help')).toMatch(/^Commands: deal/);
    await ok(world.operator.transfer(await find(ann), 'withdrawal', START - 50));
    expect(await bot.say('deal')).toBe('That takes 100 chips, and you have 50.');
    await ok(world.operator.restrict(await find(ann), 'suspension'));
    expect(await bot.say('deal')).toMatch(/suspen/);
    expect(await roundsOf(ann)).toEqual([]);
  });
});

describe('daily', () => {
  test('pays once, from four bots at once in time zones whose dates differ', async () => {
    const zones = ['EAST-14', 'WEST+12'];
    const replies = await times(4, (index) => startBot({ TZ: zones[index % 2] }).say('daily'));
    expect([...replies, await bot.say('DAILY')].sort()).toEqual([
      'Here are 1,000 chips. Chips: 101,000.',
      ...Array(4).fill("Today's chips are paid. There are more at 00:00 UTC."),
    ]);
    expect((await find(ann)).balance).toBe(START + 1000);
    expect(await bot.say('daily', newMember())).toContain('Here are');
  });

  test('pays again on another day, but not for a changed amount', async () => {
    const changed = (change) => python(['-c', `import bot; ${change}; bot.main()`]).say('daily');
    await bot.say('daily');
    expect(await changed('bot.DAILY_CHIPS = 5')).toContain('are paid');
    expect(await changed('bot.today = lambda: "2999-01-01"')).toContain('Chips: 102,000.');
  });

  test('gives a live player nothing', async () => {
    await ok(world.operator.post('/v1/players', { name: 'Live', externalId: ann }));
    expect(await bot.say('daily')).toContain('only play chips');
    expect((await find(ann)).balance).toBe(0);
  });
});

test("top shows the brand's first five and the asker's rank, and no name can ping or format", async () => {
  const names = ['@everyone', '<@123>', '**b** `c`', 'https://x.example', '!ban\u202eme', 'last'];
  for (const [place, name] of names.entries()) {
    const player = await ok(world.operator.post('/v1/players', { name, sandbox: true, brand }));
    await ok(world.operator.transfer(player, 'grant', 6000 - place * 1000));
  }
  expect(await bot.say('top')).toBe(
    'Top by balance: 1. ＠everyone 106,000; 2. ＜＠123＞ 105,000; 3. ＊＊b＊＊ ｀c｀ 104,000; ' +
      '4. https:／/x.example 103,000; 5. ！ban me 102,000. Your rank is 7, with 100,000.',
  );
  expect(await bot.say('top rounds')).toBe('Top by rounds: nobody. You have no rank yet.');
  await playRound();
  expect(await bot.say('Top Rounds')).toBe(`Top by rounds: 1. ${ann} 1. Your rank is 1, with 1.`);
});

describe('join', () => {
  const tournamentsPlayed = async () =>
    (await roundsOf(ann)).map(({ tournamentId }) => tournamentId).reverse();

  test('deal plays in the tournament until its rounds are used, and then at the table', async () => {
    expect(await bot.say('join')).toBe('No tournament is open.');
    await playRound();
    const { id } = await tournament({ name: 'Friday', entryFee: 300 });
    expect(await bot.say('join')).toBe(
      'You are in Friday, for a fee of 300. Tournament chips: 5,000. Rounds: 2. Say deal.',
    );
    expect(await bot.say('join')).toBe('You have already entered Friday.');
    expect(await playRound()).toContain('Rounds left: 1.');
    expect(await playRound('deal 200')).toContain('Rounds left: 0.');
    expect(await playRound()).toContain(' Chips: ');
    expect(await tournamentsPlayed()).toEqual([null, id, id, null]);
  });

  test('before the start and after the end, deal plays at the table', async () => {
    const { id } = await tournament({ name: 'Later', startsIn: 600 });
    expect(await bot.say('join')).toMatch(/It starts at \d{4}-\d\d-\d\d \d\d:\d\d UTC\.$/);
    await playRound();
    await world.passTime(601);
    await playRound();
    await world.passTime(3000);
    await playRound();
    expect(await tournamentsPlayed()).toEqual([null, id, null]);
    await eventually(async () => (await world.auditor.read(`/v1/tournaments/${id}`)).status === 'finished');
  });

  test('among several it takes a name, and a hand that was open comes first', async () => {
    await tournament({ name: 'Cup: @here' });
    await tournament({ name: 'Other' });
    await stack('TS 9D QH 9C');
    for (const command of ['join', 'join none'])
      expect(await bot.say(command)).toBe('Say join and one of: Other, Cup: ＠here.');
    expect(await bot.say('join CUP: @here')).toContain('You are in Cup: ＠here,');
    expect(await bot.say('join Cup: ＠here')).toContain('already entered');
    expect(await bot.say('deal')).toContain('Finish this hand first.');
    expect(await bot.say('stand')).toContain(' Chips: 101,000.');
    expect(await bot.say('deal')).toMatch(/^Tournament round\./);
  });
});

test('members and lines as people have them', async () => {
  const members = ['Ann Lee', 'Zoë 🃏', 'a/b?c#d', '100%25, "x"', 'discord:123', '李', 'x'.repeat(255)];
  const input = [
    ...members.map((member) => `${member}: Daily`),
    ...['', '  \t', '  Zoe\u0308 🃏 :  daily ', 'discord:123:daily', 'Ann Lee: hi\reve: daily'],
    ...['daily', 'Ann Lee:', `${'x'.repeat(256)}: daily`, 'tab\there: daily'],
  ];
  const bytes = Buffer.concat([
    Buffer.from(`\uFEFF${input.join('\r\n')}\r\n`),
    Buffer.from('Zo\xeb: daily', 'latin1'),
  ]);
  const { code, stdout } = await startBot({ LC_ALL: 'C', PYTHONUTF8: '0' }).end(bytes);
  expect([code, ...stdout.trimEnd().split('\n')]).toEqual([
    0,
    ...members.map(() => expect.stringContaining(': Here are 1,000 chips.')),
    expect.stringMatching(/^Zoë 🃏: Today's chips are paid/),
    expect.stringMatching(/^discord:123: Today's chips are paid/),
    expect.stringMatching(/^Ann Lee: I do not know/),
    'Write member: command, such as ann: deal.',
    expect.stringMatching(/^Ann Lee: I do not know/),
    ...Array(2).fill(expect.stringContaining('Correct the request')),
    'That line is not UTF-8.',
  ]);
  const players = await world.auditor.all(`/v1/players?brand=${brand}`);
  expect(players.map(({ externalId }) => externalId).reverse()).toEqual(members);
});

describe('faults', () => {
  test.each(['lose the reply', 'cut the reply', { status: 502, body: '<html>' }])(
    'a hit draws one card after %j',
    async (fault) => {
      await stack('2S 9D 3H 9C 4D 5D');
      proxy.spoil(fault);
      expect(await bot.say('hit')).toContain('You: 2♠ 3♥ 4♦ (9).');
      expect(proxy.requests).toHaveLength(2);
      expect((await roundsOf(ann))[0].seats[0].hands[0].cards).toHaveLength(3);
    },
  );

  test("a lost reply to a tournament's last move is given again, and moves nothing elsewhere", async () => {
    await stack('2S 9D 3H 9C');
    const player = await playerOf(ann);
    for (let view; view?.round.phase !== 'playing';) {
      const { id } = await tournament({ name: 'One round', rounds: 1 });
      const { sessionId } = await ok(player.post(`/v1/tournaments/${id}/entries`));
      view = await ok(player.bet({ id: sessionId }));
      if (view.round.phase !== 'playing') await player.finish(view);
    }
    proxy.spoil('lose the reply');
    expect(await bot.say('stand')).toContain('Rounds left: 0.');
    expect(await bot.say('deal')).toContain('Finish this hand first. You: 2♠ 3♥ (5).');
  });

  test('the bot outlasts a service that is away', async () => {
    proxy.goDown();
    expect(await bot.say('daily').finally(proxy.comeBack)).toContain('The dealer is not answering.');
    expect(await bot.say('daily')).toContain('Here are');
  });

  test('a key that is wrong or lacks a scope is told so, and is not shown', async () => {
    for (const scope of SCOPES) {
      const { token } = await world.operator.newKey(SCOPES.filter((other) => other !== scope));
      const reply = startBot({ BLACKJACK_KEY: token }).say(scope === 'read' ? 'top' : 'daily', newMember());
      expect(await reply).toMatch(new RegExp(`scope.*${scope}|${scope}.*scope`));
    }
    expect(await startBot({ BLACKJACK_KEY: `${key}x` }).say('hit')).toContain('That credential is wrong');
    for (const env of [{ BLACKJACK_KEY: '' }, { BLACKJACK_KEY: `${key}\nx` }, { BLACKJACK_URL: '127.0.0.1' }])
      expect(await startBot(env).end()).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(Object.keys(env)[0]),
      });
  });
});

test("the manual's glue answers a message", async () => {
  const [glue] = documented('Behind a chat service', 'bots.md');
  const standIn = `
import asyncio, sys
from unittest.mock import AsyncMock, MagicMock
discord = sys.modules["discord"] = MagicMock()
discord.Client().event = lambda handler: handler
message = MagicMock(content="!top", reply=AsyncMock(side_effect=print))
message.author.configure_mock(id=456, display_name="Ann", bot=False)`;
  const run = python(['-c', `${standIn}\n${glue}\nasyncio.run(on_message(message))`], {
    DISCORD_TOKEN: 'none',
  });
  expect((await run.end()).stdout).toBe('Top by balance: 1. Ann 100,000. Your rank is 1, with 100,000.\n');
  expect(await find('discord:456')).toMatchObject({ name: 'Ann' });
});
