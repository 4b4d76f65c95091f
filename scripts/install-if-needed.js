// Lets a script of package.json be the first command in a fresh checkout. The install builds too.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const has = (path) => existsSync(new URL(`../${path}`, import.meta.url));
const run = (command) => process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);

if (!has('node_modules/standardwebhooks')) run('npm ci --include=dev --no-audit --no-fund');
if (!has('dist/cli/main.js') || !has('dist/web/index.html')) run('npm run build');
