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
    for (const query of ['format=ndjson', 'format=csv', `sandbox=false&from=${lastDay}&to=${to}`])
      await api.read('auditor', `/v1/${kind}/export?${query}`);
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
