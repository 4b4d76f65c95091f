import type { JSX } from 'preact';
import { ValueAxis } from '../shell/value-axis.js';
import { t } from '../words/language.js';
import { signedPercent } from '../words/numbers.js';
import { marginOf, type ReturnSeries } from './return-series.js';

const [LEFT, RIGHT, TOP, BOTTOM] = [64, 474, 10, 200];
const MOST_DOTS = 62;

/** How far the axis runs each way. The wildest tenth of a long series is cut off, or it would flatten the rest. */
function reachOf({ points, theoreticalReturn }: ReturnSeries): number {
  const reaches = points
    .map((point) => Math.max(Math.abs(point.actualReturn), Math.abs(theoreticalReturn) + marginOf(point)))
    .sort((a, b) => b - a);
  const reach = Math.max(0.01, reaches[points.length > MOST_DOTS ? Math.floor(points.length / 10) : 0]);
  const unit = 10 ** Math.floor(Math.log10(reach));
  return (Math.floor(reach / unit) + 1) * unit;
}

export function ReturnChart({ series, label }: { series: ReturnSeries; label: string }): JSX.Element {
  const { points, theoreticalReturn } = series;
  const reach = reachOf(series);
  const x = (slot: number): number => LEFT + (slot * (RIGHT - LEFT)) / points.length;
  const y = (value: number): number =>
    (TOP + BOTTOM) / 2 - (Math.max(-1, Math.min(1, value / reach)) * (BOTTOM - TOP)) / 2;
  const edge = (sign: number): string[] =>
    points.flatMap((point, slot) => {
      const height = y(theoreticalReturn + sign * marginOf(point));
      return [`${x(slot)},${height}`, `${x(slot + 1)},${height}`];
    });

  return (
    <svg class="chart" viewBox="0 0 480 226" role="img" aria-label={label}>
      <polygon class="band" points={[...edge(1), ...edge(-1).reverse()].join(' ')} />
      <ValueAxis
        ticks={[-1, -0.5, 0, 0.5, 1].map((share) => share * reach)}
        left={LEFT}
        right={RIGHT}
        y={y}
        textOf={(value) => signedPercent(value, reach < 0.1 ? 1 : 0)}
      />
      <line class="theory" x1={LEFT} x2={RIGHT} y1={y(theoreticalReturn)} y2={y(theoreticalReturn)} />
      <polyline
        class="actual"
        points={points.map((point, slot) => `${x(slot + 0.5)},${y(point.actualReturn)}`).join(' ')}
      />
      {points.length <= MOST_DOTS &&
        points.map(({ label, rounds, actualReturn }, slot) => (
          <circle key={label} cx={x(slot + 0.5)} cy={y(actualReturn)} r={points.length > 20 ? 2.5 : 5}>
            <title>{t('history.chartPoint', { label, percent: signedPercent(actualReturn), rounds })}</title>
          </circle>
        ))}
      <text
        x={points.length > 1 ? LEFT : x(0.5)}
        y="220"
        text-anchor={points.length > 1 ? 'start' : 'middle'}
      >
        {points[0].label}
      </text>
      <text x={RIGHT} y="220" text-anchor="end">
        {points.length > 1 && points[points.length - 1].label}
      </text>
    </svg>
  );
}
