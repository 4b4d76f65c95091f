// Figures about processes come from /proc, so the benchmarks that need them run on Linux only.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

const MS_PER_TICK = 10;

export const percentile = (numbers, share) =>
  Float64Array.from(numbers).sort()[Math.floor((numbers.length - 1) * share)];
export const median = (numbers) => percentile(numbers, 0.5);

/** A process's CPU time, with that of its children that have ended. */
export function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((ticks, field) => ticks + Number(field), 0) * MS_PER_TICK;
}

export function postgresCpuMs({ dataFolder }) {
  const pid = parseInt(readFileSync(join(dataFolder, 'postmaster.pid'), 'utf8'));
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  try {
    return [pid, ...children].reduce((total, each) => total + cpuMs(each), 0);
  } catch (error) {
    // A child ended meanwhile, and its time has passed to its parent.
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return postgresCpuMs({ dataFolder });
    throw error;
  }
}

const memoryMb = (field) => (pid) =>
  Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(`${field}:\\s*(\\d+)`)?.[1] ?? 0) / 1024;
export const residentMb = memoryMb('VmRSS');
export const peakMb = memoryMb('VmHWM');

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export function describeMachine() {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
}

/** Prints a figure. One that misses its target makes the run exit 1. */
export function report(name, figure, unit = '', target = undefined) {
  const met = !target || (figure >= (target.atLeast ?? 0) && figure <= (target.atMost ?? Infinity));
  const bound = target?.atLeast ? `at least ${target.atLeast}` : `at most ${target?.atMost}`;
  const verdict = target ? `${met ? 'met' : 'MISSED'}: ${bound}` : '';
  console.log(
    `${name.padEnd(56)}${figure.toFixed(figure < 100 ? 2 : 0).padStart(8)} ${unit.padEnd(12)}${verdict}`.trimEnd(),
  );
  if (!met) process.exitCode = 1;
}
