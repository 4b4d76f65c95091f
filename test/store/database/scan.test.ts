import { Prisma } from '../../../src/store/database/generated/client.js';
import { scan } from '../../../src/store/database/scan.js';
import { useService } from '../../support/service.js';
import { copiesOfRound } from '../../support/tampering.js';

const { sql } = Prisma;
const world = useService();
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function pagesOf(count, wanted) {
  const pages = [];
  for await (const page of scan(world.database, {
    pageSize: 3,
    after: (last) => sql`SELECT n FROM generate_series(${(last?.n ?? 0) + 1}::int, ${count}::int) n`,
    unindexed: [wanted && sql`n = ANY (${wanted}::int[])`],
  }))
    pages.push(page.map(({ n }) => n));
  return pages;
}

test.each([0, 2, 3, 7])('a scan gives each of %i rows once, in order', async (count) => {
  expect((await pagesOf(count)).flat()).toEqual(upTo(count));
});

// A query looks at 2,000 rows at most, so these stand on and around its edges.
test.each([[[]], [[2000]], [[1, 1999, 2001]], [[1, 2, 2000, 2001]], [[3, 4, 5, 2005, 2006, 6000]]])(
  'a filter for %j of 6,000 rows finds just those, in several short queries',
  async (wanted) => {
    const pages = await pagesOf(6000, wanted);
    expect(pages.flat()).toEqual(wanted);
    expect(pages.length).toBeGreaterThanOrEqual(3);
  },
);

test('filters find the rounds and entries on both sides of thousands that they leave out', async () => {
  const [player, other] = [await world.signUp(), await world.livePlayer()];
  const session = await player.open({ tableId: 'atlantic-city' });
  const surrender = async () => (await player.deal(session, 'TS TD 6H 9C', 'surrender')).round;
  const first = await surrender();
  const { round } = await other.play(await other.open());
  await world.sql(`
    ${copiesOfRound(round.id, 4500, `jsonb_build_object('id', overlay(id::text PLACING lpad(n::text, 12, '0') FROM 25))`)};
    INSERT INTO ledger SELECT '${other.id}', 10 + n, 'deposit', 1, 1, NULL, NULL, '${round.settledAt}'
      FROM generate_series(1, 4500) n`);
  const second = await surrender();

  const ids = (rounds) => rounds.map(({ id }) => id);
  for (const filter of ['sandbox=true', 'outcome=surrender', 'tableId=atlantic-city']) {
    expect(ids(await world.auditor.lines(`/v1/rounds/export?${filter}`))).toEqual([first.id, second.id]);
    for (const paging of ['', '&limit=1', '&limit=1&from=2000-01-01'])
      expect(ids(await world.auditor.all(`/v1/rounds?${filter}${paging}`))).toEqual([second.id, first.id]);
  }
  expect(await world.auditor.lines('/v1/ledger/export?sandbox=true')).toEqual(await player.ledger());
});
