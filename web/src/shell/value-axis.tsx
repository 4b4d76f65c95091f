import type { JSX } from 'preact';

interface ValueAxisProps {
  ticks: number[];
  left: number;
  right: number;
  y: (value: number) => number;
  textOf: (value: number) => string;
}

/** A chart's grid lines, each with its value to the left. */
export function ValueAxis({ ticks, left, right, y, textOf }: ValueAxisProps): JSX.Element {
  return (
    <>
      {ticks.map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line class="grid" x1={left} x2={right} />
          <text x={left - 6} y="4" text-anchor="end">
            {textOf(value)}
          </text>
        </g>
      ))}
    </>
  );
}
