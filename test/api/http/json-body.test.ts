import { parseJsonBody } from '../../../src/api/http/json-body.js';

const TEXT = '{"name":"é"}';

test.each([
  ['application/json', Buffer.from(`\ufeff${TEXT}`)],
  ['application/merge-patch+json ;', Buffer.from(TEXT)],
  ['Application/JSON;CHARSET="UTF-8"', Buffer.from(TEXT)],
  ['application/json; charset=', Buffer.from(TEXT)],
  ["application/json; charset='utf-8'", Buffer.from(TEXT)],
  ['application/json; charset=utf-8, application/json', Buffer.from(TEXT)],
  ['application/json; odata; charset=iso-8859-1', Buffer.from(TEXT, 'latin1')],
  ['application/json; charset=utf-16be', Buffer.from(TEXT, 'utf16le').swap16()],
  ['application/json; charset=utf-8', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
])('a body sent as %s is read', (type, bytes) => {
  expect(parseJsonBody(type, bytes)).toEqual({ name: 'é' });
});

test.each(['', 'json', 'text/json', 'application/jsonp', 'application/json; charset=nope'])(
  'a body sent as "%s" is refused',
  (type) => {
    expect(() => parseJsonBody(type, Buffer.from(TEXT))).toThrow(/Send the body/);
  },
);

test('bytes that are not of the charset are refused, not replaced', () => {
  expect(() => parseJsonBody('application/json', Buffer.from(TEXT, 'latin1'))).toThrow(/not valid JSON/);
  expect(() => parseJsonBody('application/json; charset=gbk', Buffer.from('"张三丰"'))).toThrow(
    /not valid JSON/,
  );
});

test('a replacement character that was really sent is kept', () => {
  expect(parseJsonBody('application/json', Buffer.from('"\ufffd"'))).toBe('\ufffd');
  expect(parseJsonBody('application/json', Buffer.from('\ufeff"é\ufffd"', 'utf16le'))).toBe('é\ufffd');
});

test('an empty or blank body is no body', () => {
  expect(parseJsonBody('text/plain', Buffer.alloc(0))).toBeUndefined();
  expect(parseJsonBody('application/json', Buffer.from(' \r\n'))).toBeUndefined();
});
