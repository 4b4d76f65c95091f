import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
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
