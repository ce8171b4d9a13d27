import { BlockList, isIP } from 'node:net';

/** From IANA's special-purpose registries. A BlockList applies the IPv4 rows to IPv4-mapped addresses too. */
const NOT_PUBLIC_V4 = [
  ...['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16'],
  ...['10.0.0.0/8', '100.64.0.0/10', '172.16.0.0/12', '192.168.0.0/16'],
  ...['192.0.0.0/24', '198.18.0.0/15', '224.0.0.0/3'],
];
const NOT_PUBLIC_V6 = [
  '::/96',
  '64:ff9b:1::/48',
  '2001::/32',
  '2002::/16',
  'fc00::/7',
  'fe80::/9',
  'ff00::/8',
];

const notPublic = new BlockList();
for (const range of [...NOT_PUBLIC_V4, ...NOT_PUBLIC_V6]) {
  const [network = '', bits] = range.split('/');
  if (isIP(network) === 6) {
    notPublic.addSubnet(network, Number(bits), 'ipv6');
  } else {
    notPublic.addSubnet(network, Number(bits), 'ipv4');
    // NAT64 reaches an IPv4 address under this prefix.
    notPublic.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
  }
}

/**
 * The address rule. A host that the owner named may be anywhere. Any other must resolve to public addresses
 * only, so that it cannot lead to this machine or its network.
 */
export function mayConnect(addresses: string[], namedByOwner: boolean): boolean {
  return namedByOwner || addresses.every(isPublic);
}

function isPublic(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && !notPublic.check(address, family === 4 ? 'ipv4' : 'ipv6');
}
