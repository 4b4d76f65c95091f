/** Closes the books, and records every kind of read. `lastDay` is a time between the two days of play. */
export async function recordReads(api, lastDay) {
  const { to } = await api.call('auditor', 'GET', '/v1/reports/reconciliation');
  for (const period of [`to=${to}`, `to=${lastDay}`, `from=${lastDay}&to=${to}`]) {
    for (const query of [period, `${period}&sandbox=true`]) {
      await api.read('auditor', `/v1/reports/reconciliation?${query}`);
      await api.read('auditor', `/v1/reports/returns?${query}`);
    }
  }
  for (const kind of ['rounds', 'ledger']) {
    await api.read('auditor', `/v1/${kind}/export?sandbox=false&from=${lastDay}&to=${to}`);
    await api.read('bob', `/v1/${kind}/export?format=csv`);
  }

  await api.readPages('auditor', '/v1/operator-log?limit=10');
  await api.read('operator', '/v1/players?externalId=account-2');
  await api.readPages('auditor', '/v1/players?limit=4');
  await api.readPages('auditor', '/v1/tables?limit=4');
  await api.read('sam', '/v1/tables/short-shoe');
  await api.read('replaced', '/v1/players/me', 401);

  for (const { id } of await api.readPages('auditor', '/v1/rounds?limit=25')) {
    await api.read('auditor', `/v1/rounds/${id}`);
    await api.read('auditor', `/v1/rounds/${id}/verification`);
  }
  const filters = [
    'tableId=slow',
    'outcome=surrender',
    'sandbox=true',
    `to=${lastDay}`,
    `playerId=${api.callers.cat.id}`,
  ];
  for (const filter of filters) await api.readPages('auditor', `/v1/rounds?${filter}`);
  for (const { id } of await api.readPages('auditor', '/v1/sessions?limit=10')) {
    await api.read('auditor', `/v1/sessions/${id}`);
    await api.read('auditor', `/v1/rounds?sessionId=${id}&limit=2`);
  }

  for (const [name, { id }] of Object.entries(api.callers)) {
    if (!id) continue;
    await api.read(name, '/v1/players/me');
    await api.readPages(name, `/v1/players/${id}/ledger?limit=40`);
    await api.readPages(name, '/v1/rounds?limit=200');
    await api.readPages(name, '/v1/sessions?shared=true');
    await api.readPages(name, '/v1/sessions?status=closed');
    for (const session of await api.readPages(name, '/v1/sessions?status=open'))
      await api.read(name, `/v1/sessions/${session.id}`);
  }
}

/** The reads that came with 0.2.0. */
export async function recordLaterReads(api) {
  for (let from = 0, more = true; more;) {
    const { data, next } = JSON.parse(await api.read('auditor', `/v1/journal?from=${from}&limit=60`));
    [from, more] = [next, data.length === 60];
  }
  await api.read('auditor', '/v1/journal/key');
  await api.read('auditor', '/v1/journal/checkpoint');
  for (const { id } of (await api.call('bob', 'GET', '/v1/rounds?settled=true&limit=3')).data)
    await api.read('bob', `/v1/rounds/${id}/proof`);

  await api.readPages('operator', '/v1/keys?limit=4');
  await api.readPages('auditor', `/v1/operator-log?actorId=${api.callers.backEnd.keyId}`);
  await api.readPages('auditor', '/v1/players?name=ace');
  for (const filter of ['action=rescue', 'split=true', 'minStake=2000', 'settled=false'])
    await api.readPages('auditor', `/v1/rounds?${filter}`);
  for (const name of ['former', 'signedOut', 'erased']) await api.read(name, '/v1/rounds', 401);
  for (const name of ['deeSecond', 'deeLaunched', 'deeByDesk', 'deeByFormer', 'deeByOperator'])
    await api.read(name, '/v1/players/me');
  for (const name of ['backEnd', 'desk', 'reader', 'till', 'heir']) await api.read(name, '/v1/keys/current');
  for (const { id } of (await api.call('auditor', 'GET', '/v1/players')).data) {
    for (const part of ['limits', 'statistics', 'tokens'])
      await api.read('operator', `/v1/players/${id}/${part}`);
  }
}
