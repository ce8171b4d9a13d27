import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayConnect } from '../../../runner/network/addresses.ts';

const PUBLIC = [
  '203.0.113.7',
  '172.15.255.255',
  '172.32.0.0',
  '100.128.0.0',
  '2001:db8::1',
  '::ffff:203.0.113.7',
];
const NOT_PUBLIC = [
  ...['0.0.0.0', '127.0.0.1', '127.255.0.3', '10.1.2.3', '172.16.0.0', '172.31.255.255', '192.168.1.1'],
  ...['169.254.0.1', '100.64.0.1', '224.0.0.1', '255.255.255.255'],
  ...[
    '::',
    '::1',
    'fe80::1',
    'fe80::1%eth0',
    'fd00::1',
    'ff02::1',
    '::ffff:7f00:1',
    '2002:a00:1::',
    'not an address',
  ],
];

test.each(PUBLIC)('%s is open to any allowed host', (address) => {
  expect(mayConnect([address], false)).toBe(true);
});

test.each(NOT_PUBLIC)('%s is open only to a host that the owner named', (address) => {
  expect([mayConnect([address], false), mayConnect([address], true)]).toEqual([false, true]);
});

test('one private address among public ones is enough to refuse', async () => {
  const mixed = fc
    .tuple(fc.subarray(PUBLIC), fc.constantFrom(...NOT_PUBLIC), fc.subarray(PUBLIC))
    .map((parts) => parts.flat());
  await fc.assert(fc.property(mixed, (addresses) => !mayConnect(addresses, false)));
});

test('an IPv4 address is judged the same when it is written as IPv6', async () => {
  await fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
      expect(mayConnect([prefix + address], false)).toBe(mayConnect([address], false));
    }),
    { numRuns: 500 },
  );
});
