import type { Chart } from '../../core/analysis/chart.js';
import { BadChartError, ownChartFrom } from '../../core/analysis/simulation/own-chart.js';
import { UnreadableError } from '../../core/audit/decode-file.js';
import type { Rules } from '../../core/engine/rules.js';
import { SetupError } from '../../runtime/setup-error.js';
import { textOf, wholeText } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { nameOfFile } from '../verify/extra-check.js';

const MAX_CHARACTERS = 1_000_000;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const why = text.trim() ? (error as Error).message.replace(/\s+/g, ' ') : 'it is empty';
    throw new UnreadableError(`it is not the JSON that \`blackjack edge --json\` writes (${why})`);
  }
}

/** `basic` is the basic strategy of `rules`. */
export async function readChart(
  terminal: Terminal,
  file: string,
  rules: Rules,
  basic: Chart,
): Promise<Chart> {
  try {
    const text = await wholeText(textOf(file, terminal), MAX_CHARACTERS, 'a chart');
    return ownChartFrom(parseJson(text), rules, basic);
  } catch (error) {
    const { message, syscall } = error as NodeJS.ErrnoException;
    if (!(error instanceof BadChartError || error instanceof UnreadableError || syscall)) throw error;
    throw new SetupError(`cannot play the chart in ${nameOfFile(file)}: ${message}.`);
  }
}
