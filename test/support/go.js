import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Where Debian's golang-golang-x-mod-dev puts its source. */
export const GOPATH = '/usr/share/gocode';
export const HAS_GO =
  existsSync(`${GOPATH}/src/golang.org/x/mod/sumdb`) && !spawnSync('go', ['version']).error;
