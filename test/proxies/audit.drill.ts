import { passes, throughRelay, useAuditors } from '../support/auditing.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { defaultNginx } from '../support/private-nginx.js';
import { useService } from '../support/service.js';

const LINES_BEFORE_THE_CUT = 4;

describeOnOwnServer("an audit through nginx's defaults", () => {
  const world = useService();
  const newAuditor = useAuditors();

  test.each([
    ['is in chunks', true],
    ['ends with the connection, as in 0.2.0', false],
  ])('goes on with each cut export that %s', async (_, inChunks) => {
    const player = await world.livePlayer();
    const session = await player.open();
    for (let played = 0; played < 5; played++) await player.play(session);
    const direct = await newAuditor()(world.url);

    const cutPaths = new Set();
    const cut = (url, body, response) => {
      const lines = String(body).split(/(?<=\n)/);
      if (!url.includes('/export') || lines.length <= LINES_BEFORE_THE_CUT) return false;
      cutPaths.add(url.split('?')[0]);
      response.useChunkedEncodingByDefault = inChunks;
      response.write(lines.slice(0, LINES_BEFORE_THE_CUT).join(''), () =>
        setTimeout(() => response.destroy(), 100),
      );
      return true;
    };
    const run = await throughRelay(world.url, cut, async (url) => {
      const nginx = await defaultNginx(url);
      return newAuditor()(nginx.url).finally(nginx.stop);
    });
    expect(run).toMatchObject(passes());
    expect(run).toEqual(direct);
    expect(cutPaths).toEqual(new Set(['/v1/journal/export', '/v1/ledger/export']));
  });
});
