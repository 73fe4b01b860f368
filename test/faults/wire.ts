import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A line to a service on this machine that can be cut, or unplugged so that it refuses connections. */
export async function layWire(target) {
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', noDelay: true, ...target });
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => {});
      socket.on('close', () => {
        sockets.delete(socket);
        near.destroy();
        far.destroy();
      });
    }
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  function cut() {
    for (const socket of sockets) socket.destroy();
  }
  return {
    port,
    cut,
    unplug() {
      server.close();
      cut();
    },
    async plugIn() {
      if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
}
