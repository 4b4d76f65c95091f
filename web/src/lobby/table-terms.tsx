import type { BlackjackClient, Strategy, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { getStrategy } from '../shell/service.js';
import { Stressed } from '../shell/stressed.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { lineText, stakeName } from '../words/names.js';
import { numberText, percent } from '../words/numbers.js';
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

function SideBet({ type, houseEdge, pays }: Strategy['sideBets'][number]): JSX.Element {
  const name = stakeName(type);
  const lines = Object.entries(pays)
    .sort(([, a], [, b]) => b - a)
    .map(([line, odds]) => t('lobby.linePays', { line: lineText(line), odds: numberText(odds) }));
  return (
    <li>
      <Stressed
        text={t('lobby.sideBet', { name, edge: percent(houseEdge), pays: lines.join(', ') })}
        part={name}
      />
    </li>
  );
}

export function TableTerms({ client, table }: { client: BlackjackClient; table: Table }): JSX.Element {
  const { value: strategy, error } = useLoaded(table.id, (signal) =>
    strategyInTurn(client, table.id, signal),
  );
  const money = useMoney();
  const unknown = error ? t('lobby.edgeUnknown') : '…';
  const edge = strategy ? percent(strategy.houseEdge) : unknown;
  return (
    <div class="terms">
      <p class="edge">
        <Stressed text={t('lobby.edge', { edge })} part={edge} />
      </p>
      <ul>
        {ruleLines(table.rules).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {table.sideBets.length > 0 && (
        <details>
          <summary>{t('lobby.sideBets', { most: money.text(table.maxSideBet) })}</summary>
          <ul>
            {strategy?.sideBets.map((sideBet) => (
              <SideBet key={sideBet.type} {...sideBet} />
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
