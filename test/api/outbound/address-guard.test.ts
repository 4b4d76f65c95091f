import { promisify } from 'node:util';
import { faultOfUrl, guardedLookup, isPublic, NOT_PUBLIC } from '../../../src/api/outbound/address-guard.js';

// From IANA's registries of special-purpose addresses. Nothing here opens a connection.
const SPECIAL =
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.1 192.0.2.1
  192.168.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1
  2001::1 2001:db8::1 2002:a00:1:: fc00::1 fd00::1 fe80::1 fec0::1 ff02::1`.split(/\s+/);

test('only an address outside the special ranges is public', () => {
  expect(SPECIAL.filter(isPublic)).toEqual([]);
  const beside = ['9.255.255.255', '11.0.0.0', '100.128.0.0', '172.32.0.0', '2a00::1'];
  expect(beside.filter(isPublic)).toEqual(beside);
});

test.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '[::ffff:127.0.0.1]', '①②⑦.0.0.1'])(
  'loopback written as %s is seen through',
  (host) => expect(faultOfUrl(new URL(`https://${host}/`), [])).toBe(NOT_PUBLIC),
);

test('an allowed host may be private and plain, but only that very host', () => {
  const faultOf = (url) => faultOfUrl(new URL(url), ['backend', '10.0.0.5']);
  expect(['http://BACKEND:8080/a', 'http://10.0.0.5/', 'https://a.example/'].map(faultOf)).toEqual([
    null,
    null,
    null,
  ]);
  expect(faultOf('http://backend.example/')).toContain('https://');
  expect(faultOf('https://10.0.0.6/')).toBe(NOT_PUBLIC);
  expect(faultOf('https://backend@a.example/')).toContain('user name');
});

test('a name that stalls is looked up once for all who wait, and afresh afterwards', async () => {
  const asked = [];
  const find = (hostname) => new Promise((answer) => asked.push({ hostname, answer }));
  const lookup = promisify(guardedLookup([], find));
  const waiting = ['a.example', 'a.example', 'b.example'].map((hostname) => lookup(hostname, {}));
  expect(asked.map(({ hostname }) => hostname)).toEqual(['a.example', 'b.example']);
  for (const { answer } of asked) answer([{ address: '11.0.0.0', family: 4 }]);
  expect(await Promise.all(waiting)).toEqual(['11.0.0.0', '11.0.0.0', '11.0.0.0']);

  const again = lookup('a.example', {});
  asked[2].answer([{ address: '10.0.0.1', family: 4 }]);
  await expect(again).rejects.toThrow(NOT_PUBLIC);
});
