import fc from 'fast-check';
import { ACTIONS } from '../../../src/core/engine/legality.js';
import { VARIANT_NAMES } from '../../../src/core/engine/variants/index.js';
import { expectChainedLedger, ok, outcome, sum } from '../../support/api.js';
import { sized } from '../../support/drill.js';
import { anyChoices, anyRulesOf, chooser, sideBetsAt } from '../../support/random-rules.js';
import { useService } from '../../support/service.js';

const world = useService();

test.each(VARIANT_NAMES)('random play under random rules of %s keeps every promise', async (variant) => {
  const property = fc.asyncProperty(anyRulesOf(variant), anyChoices, async (rules, choices) => {
    const sideBets = sideBetsAt(rules, { perfectPairs: 10, twentyOnePlusThree: 20, luckyLucky: 30 });
    const cost = variant === 'switch' ? 2000 : 1120;
    const choose = chooser(choices);
    const table = await world.operator.table({ rules, sideBets: Object.keys(sideBets) });
    const live = await world.livePlayer(choose([cost + 80, 3000, 100_000]));
    let view = await live.open({ tableId: table.id });
    for (let played = 0; played < 4 && view.balance >= cost; played++) {
      view = await ok(
        live.bet(view, {
          bets: [
            { amount: 500, sideBets },
            { amount: 500, seat: 5 },
          ],
          clientSeed: 'abc',
        }),
      );
      while (view.round.phase !== 'settled') {
        const unlisted = choose(ACTIONS.filter((action) => !view.legalActions.includes(action)));
        await ok(world.operator.transfer(live, 'deposit', 100_000));
        const onlyChipsLack = (await live.session(view)).legalActions.includes(unlisted);
        await ok(world.operator.transfer(live, 'withdrawal', 100_000));
        expect(await outcome(live.act(view, unlisted))).toBe(
          onlyChipsLack ? '422 insufficient-funds' : '409 illegal-action',
        );
        expect(await live.session(view)).toEqual(view);
        view = await ok(live.act(view, choose(view.legalActions)));
      }
    }
    await ok(live.delete(`/v1/sessions/${view.id}`));
    const entries = await expectChainedLedger(live);
    for (const round of await live.all('/v1/rounds')) {
      const moved = entries.filter(({ roundId }) => roundId === round.id).map(({ amount }) => amount);
      expect(sum(moved)).toBe(sum(round.seats.map((seat) => seat.net)));
      expect(await live.verification(round)).toMatchObject({ status: 'verified', clientSeeded: true });
    }
  });
  await fc.assert(property, { seed: 21, numRuns: sized(2, 20), endOnFailure: true });
});
