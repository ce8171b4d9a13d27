import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Leads a free port on the machine's loopback to a gateway's socket. Only one command's profile opens that port. */
export async function openGatewayPort(socket: string): Promise<{ port: number } & Disposable> {
  const connections = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (inside) => {
    const outside = connect({ path: socket, allowHalfOpen: true });
    connections.add(inside);
    outside.on('error', () => inside.destroy());
    inside
      .on('error', () => {})
      .on('close', () => {
        connections.delete(inside);
        outside.destroy();
      });
    inside.pipe(outside).pipe(inside);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    [Symbol.dispose]() {
      server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
