import fs from 'node:fs';
import { jest } from '@jest/globals';
import { callersOf } from '../../../support/api.js';
import { serve } from '../../../support/command.js';
import { embeddedDatabase } from '../../../support/database.js';

const LOG_SEGMENT_BYTES = 16 * 1024 * 1024;

test('every commit calls fsync on the log', async () => {
  const { env, drop } = embeddedDatabase();
  const service = await serve(env);
  const { fsyncSync } = fs;
  let logSyncs = 0;
  jest.spyOn(fs, 'fsyncSync').mockImplementation((fd) => {
    fsyncSync(fd);
    if (fs.fstatSync(fd).size === LOG_SEGMENT_BYTES) logSyncs++;
  });
  try {
    for (let commit = 0; commit < 5; commit++) {
      const before = logSyncs;
      await callersOf(service.url).signUp();
      expect(logSyncs).toBeGreaterThan(before);
    }
  } finally {
    await service.stop();
    drop();
  }
});
