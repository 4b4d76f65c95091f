#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { run } from './run.js';
import { Terminal } from './terminal.js';

// For memory, not speed: left alone, V8 lets a busy heap grow to four times what is live before it collects.
// Without this a service peaks at 360 MB in full play rather than 230, and at 780 MB in a flood rather than 450.
setFlagsFromString('--heap-growing-percent=50');

await run(process.argv.slice(2), new Terminal(process));
