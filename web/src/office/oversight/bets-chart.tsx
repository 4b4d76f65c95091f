import type { CountBand } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { FARTHEST_COUNT } from '../../../../src/core/analysis/counting/advantage.js';
import { ValueAxis } from '../../shell/value-axis.js';
import type { Money } from '../../words/money.js';
import { numberText } from '../../words/numbers.js';
import { countOf } from '../count-of.js';

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 350, 28, 190];
const MOST_LABELS = 9;
const FEW_ROUNDS = 5;

const signed = (count: number): string => numberText(count, { signDisplay: 'exceptZero' });

function countText(count: number): string {
  if (Math.abs(count) < FARTHEST_COUNT) return signed(count);
  return `${signed(count)} or ${count < 0 ? 'less' : 'more'}`;
}

/** Round amounts from 0, the last of which is at least `highest`. */
function ticksTo(highest: number): number[] {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  const step = unit * ([1, 2, 5].find((times) => 4 * times * unit >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

interface BetsProps {
  /** At least one, the lowest count first. */
  bands: CountBand[];
  money: Money;
}

export function BetsChart({ bands, money }: BetsProps): JSX.Element {
  const lowest = Math.min(bands[0].trueCount, -2);
  const slots = Math.max(bands[bands.length - 1].trueCount, 2) - lowest + 1;
  const counts = Array.from({ length: slots }, (_, index) => lowest + index);
  const labelEvery = [1, 2].find((step) => slots <= step * MOST_LABELS) ?? 5;
  const ticks = ticksTo(Math.max(...bands.map(({ meanBet }) => meanBet)));
  const width = (RIGHT - LEFT) / slots;
  const x = (count: number): number => LEFT + (count - lowest + 0.5) * width;
  const y = (bet: number): number => BOTTOM - (bet / ticks[ticks.length - 1]) * (BOTTOM - TOP);
  return (
    <figure class="bets-chart">
      <svg
        class="chart"
        viewBox="0 0 360 232"
        role="img"
        aria-label="Mean bet at each true count. The table that follows has the figures."
      >
        <text x="0" y="13">
          Mean bet, in {money.currency ?? 'chips'}
        </text>
        <ValueAxis ticks={ticks} left={LEFT} right={RIGHT} y={y} textOf={(bet) => money.face(bet)} />
        {bands.map(({ trueCount, meanBet, rounds }) => (
          <rect
            key={trueCount}
            class={rounds < FEW_ROUNDS ? 'few' : undefined}
            x={x(trueCount) - 0.4 * width}
            y={y(meanBet)}
            width={0.8 * width}
            height={BOTTOM - y(meanBet)}
          >
            <title>{`${countText(trueCount)}: ${money.text(meanBet)} over ${countOf(rounds, 'round')}`}</title>
          </rect>
        ))}
        {counts
          .filter((count) => count % labelEvery === 0)
          .map((count) => (
            <text key={count} x={x(count)} y={BOTTOM + 16} text-anchor="middle">
              {signed(count)}
            </text>
          ))}
        <text x={(LEFT + RIGHT) / 2} y="227" text-anchor="middle">
          Hi-Lo true count before the deal
        </text>
      </svg>
      <figcaption class="quiet">
        A hollow bar has fewer than {FEW_ROUNDS} rounds. Counts are rounded down, and ±{FARTHEST_COUNT} take
        in all beyond. A bet covers all of the player’s seats.
      </figcaption>
    </figure>
  );
}

export function BetsTable({ bands, money }: BetsProps): JSX.Element {
  return (
    <table class="bets-table" aria-label="Bets by true count">
      <thead>
        <tr>
          <th>True count</th>
          <th>Rounds</th>
          <th>Mean bet</th>
        </tr>
      </thead>
      <tbody>
        {bands.map(({ trueCount, rounds, meanBet }) => (
          <tr key={trueCount}>
            <th scope="row">{countText(trueCount)}</th>
            <td>{numberText(rounds)}</td>
            <td>{money.text(meanBet)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
