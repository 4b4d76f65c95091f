const forEach = (subjects, rates) =>
  subjects.flatMap((subject) =>
    Object.entries(rates).map(([name, rate]) => [name.replace('*', subject), rate]),
  );

/** Each fault, with its chance wherever it can strike. */
export const FAULTS = new Map([
  ...forEach(['debit', 'credit', 'rollback', 'balance'], {
    'lost *': 0.06,
    'late *': 0.1,
    'repeated *': 0.08,
    'lost reply to a *': 0.06,
    'late reply to a *': 0.12,
    'bad answer to a *': 0.05,
    'crash during a *': 0.03,
  }),
  ...forEach(['statement'], {
    'lost *': 0.005,
    'lost reply to a *': 0.005,
    'crash before a *': 0.004,
    'crash after a *': 0.004,
  }),
  ...forEach(['commit'], {
    'lost *': 0.015,
    'lost reply to a *': 0.03,
    'crash before a *': 0.008,
    'crash after a *': 0.012,
  }),
  ['stalled commit', 0.04],
  ['stake held until its debit is overdue', 0.6],
  ['stalled statement', 0.01],
  ['commit that arrives after its connection broke', 0.015],
  ['late reply from the database', 0.01],
  ['debit that the wallet forbids', 0.03],
  ['lost reply to a client', 0.05],
  ['duplicate request', 0.12],
  ['duplicate request with no key', 0.12],
  ["other replica's sweep", 0.8],
  ['turn timer', 0.8],
  ["staff's finish", 0.03],
]);
