import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { languageFaults } from './check-languages.js';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const everyText: Plugin = {
  name: 'every-text',
  buildStart() {
    const faults = languageFaults(pathOf('src/words/languages'));
    if (faults.length > 0) this.error(faults.join('\n'));
  },
};

export default defineConfig({
  plugins: [everyText],
  resolve: {
    alias: [
      { find: 'blackjack-service/client', replacement: pathOf('../src/client/index.ts') },
      // The engine hashes with node:crypto, and a browser's own SHA-256 is asynchronous.
      { find: /^(\.|\.\.\/engine)\/sha256\.js$/, replacement: pathOf('src/sha256.ts') },
    ],
  },
  build: { outDir: '../dist/web', emptyOutDir: true, modulePreload: { polyfill: false } },
  server: { proxy: { '^/(v1|docs)': 'http://127.0.0.1:3000' } },
});
