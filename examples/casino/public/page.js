const TOKEN = 'example-casino.token';
const LANGUAGE = 'example-casino.language';
const POLL_MS = 500;
const AWAY = 'The casino cannot be reached.';
const LABELS = { debit: 'Stake', credit: 'Payout', rollback: 'Stake returned' };

const byId = (id) => document.getElementById(id);
const euros = (cents, signDisplay) =>
  (cents / 100).toLocaleString('en', { style: 'currency', currency: 'EUR', signDisplay });

/** Always as text, never as HTML. An unchanged text is left alone, or a screen reader would repeat it. */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function signOut() {
  sessionStorage.removeItem(TOKEN);
  location.reload();
}

async function api(method, path, body) {
  const headers = {
    authorization: `Bearer ${sessionStorage.getItem(TOKEN)}`,
    'content-type': 'application/json',
  };
  const reply = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(
    () => null,
  );
  if (!reply) throw new Error(AWAY);
  if (reply.status === 401) signOut();
  const fields = await reply.json();
  if (!reply.ok) throw new Error(fields.message);
  return fields;
}

function transactionItem({ type, change }) {
  return Object.assign(document.createElement('li'), {
    textContent: `${LABELS[type]} ${euros(change, 'exceptZero')}`,
  });
}

/** The balance comes from the casino's own wallet, and not from the table. */
async function followAccount() {
  let shown;
  for (;;) {
    try {
      const me = await api('GET', 'me');
      if (byId('trouble').textContent === AWAY) write('trouble', '');
      if (JSON.stringify(me) !== shown) {
        write('name', me.name);
        write('balance', euros(me.balance));
        byId('transactions').replaceChildren(...me.transactions.map(transactionItem));
      }
      shown = JSON.stringify(me);
    } catch (error) {
      write('trouble', error.message);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function openTable() {
  byId('play').hidden = true;
  write('news', 'The table is opening…');
  try {
    // A launch link works once, so each load of this page asks for a new one.
    const { url } = await api('POST', 'launch', { language: byId('language').value });
    byId('table').replaceChildren(
      Object.assign(document.createElement('iframe'), { src: url, title: 'Blackjack' }),
    );
  } catch (error) {
    write('trouble', `The table did not open. ${error.message} Reload to try again.`);
  }
}

/** The table's messages are for show. Money moves only by the service's signed calls to the wallet. */
function hearTable({ source, origin, data }) {
  const frame = byId('table').firstElementChild;
  if (source !== frame?.contentWindow || origin !== new URL(frame.src).origin) return;
  if (data.type === 'ready') write('news', 'Good luck.');
  if (data.type === 'round-started') write('news', 'A round is under way.');
  if (data.type === 'round-ended') write('news', `Last round: ${euros(data.net, 'exceptZero')}`);
  if (data.type === 'cashier') write('news', 'Your money is gone. A real casino would open its cashier now.');
  if (data.type === 'exit') {
    frame.remove();
    write('news', '');
    byId('play').hidden = false;
    byId('play').focus();
  }
}

function enter() {
  byId('sign-in').hidden = true;
  byId('account').hidden = byId('game').hidden = false;
  followAccount();
  return openTable();
}

addEventListener('message', hearTable);
byId('play').addEventListener('click', openTable);
byId('language').value = sessionStorage.getItem(LANGUAGE) ?? 'en';
byId('language').addEventListener('change', ({ target }) => {
  sessionStorage.setItem(LANGUAGE, target.value);
  openTable();
});
byId('sign-out').addEventListener('click', signOut);
byId('sign-in').addEventListener('submit', async (event) => {
  event.preventDefault();
  const button = event.target.querySelector('button');
  button.disabled = true;
  try {
    const { token } = await api('POST', 'sign-in', { name: new FormData(event.target).get('name') });
    sessionStorage.setItem(TOKEN, token);
    write('trouble', '');
    await enter();
  } catch (error) {
    write('trouble', error.message);
    button.disabled = false;
  }
});

if (sessionStorage.getItem(TOKEN)) await enter();
else byId('sign-in').hidden = false;
