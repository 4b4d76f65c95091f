import type { BlackjackClient, Strategy, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { getStrategy } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { lineText, stakeName } from '../words/names.js';
import { chips, percent } from '../words/numbers.js';
import { ruleLines } from '../words/rules.js';

let lastInLine: Promise<unknown> = Promise.resolve();

/** Odds can take seconds, and a lobby that asked for all at once would leave the browser no connection to play on. */
function strategyInTurn(client: BlackjackClient, tableId: string, signal: AbortSignal): Promise<Strategy> {
  const strategy = lastInLine.then(() => {
    signal.throwIfAborted();
    return getStrategy(client, tableId);
  });
  lastInLine = strategy.catch(() => {});
  return strategy;
}

export function TableTerms({ client, table }: { client: BlackjackClient; table: Table }): JSX.Element {
  const { value: strategy, error } = useLoaded(table.id, (signal) =>
    strategyInTurn(client, table.id, signal),
  );
  const unknown = error ? 'unavailable' : '…';
  return (
    <div class="terms">
      <p class="edge">
        House edge <strong>{strategy ? percent(strategy.houseEdge) : unknown}</strong> with best play
      </p>
      <ul>
        {ruleLines(table.rules).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {table.sideBets.length > 0 && (
        <details>
          <summary>Side bets, up to {chips(table.maxSideBet)}</summary>
          <ul>
            {strategy?.sideBets.map(({ type, houseEdge, pays }) => (
              <li key={type}>
                <strong>{stakeName(type)}</strong> (house edge {percent(houseEdge)}):{' '}
                {Object.entries(pays)
                  .sort(([, a], [, b]) => b - a)
                  .map(([line, odds]) => `${lineText(line)} pays ${odds} to 1`)
                  .join(', ')}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
