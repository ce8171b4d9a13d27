interface Site {
  protocol: string;
  hostname: string;
}

/** No other device can open such an address. */
export function isLoopback({ hostname }: Site): boolean {
  return hostname === '127.0.0.1' || hostname === 'localhost';
}

/** WebAuthn ties a passkey to a host name, and takes no IP address for one. It needs HTTPS, except on localhost. */
export function takesPasskeys({ protocol, hostname }: Site): boolean {
  return hostname === 'localhost' || (protocol === 'https:' && !/^[\d.]+$|^\[/.test(hostname));
}
