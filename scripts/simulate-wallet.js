// Runs seeds of the wallet's simulation against the build, on TEST_DATABASE_URL or else an embedded database.
import { register } from 'node:module';
import { Command, InvalidArgumentError } from 'commander';

function whole(text) {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
  return Number(text);
}

const { seeds, from, replay } = new Command('npm run simulate:wallet --')
  .option('--seeds <count>', 'how many to run', whole, 1000)
  .option('--from <seed>', 'the first', whole, 1)
  .option('--replay <seed>', 'run only this one, and print its trace', whole)
  .parse()
  .opts();

register('../test/support/loader.js', import.meta.url);
process.setSourceMapsEnabled(true);
const { openStage } = await import('../test/faults/wallet-simulation/stage.js');
const { runSeed, runSeeds } = await import('../test/faults/wallet-simulation/simulate.js');

const stage = await openStage();
process.once('SIGINT', () => stage.close().finally(() => process.exit(130)));
try {
  if (replay) {
    const { trace, violations } = await runSeed(stage, replay);
    console.log(trace.join('\n'));
    if (violations.length > 0) throw new Error(`Seed ${replay} fails.`);
    console.log(`Seed ${replay} passes.`);
  } else {
    const counts = await runSeeds(stage, from, seeds);
    for (const path of [...counts.keys()].sort())
      console.log(`${String(counts.get(path)).padStart(8)}  ${path}`);
    console.log(`Seeds ${from} to ${from + seeds - 1} pass.`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await stage.close();
}
