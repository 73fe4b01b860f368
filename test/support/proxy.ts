import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';

/** A forward proxy that asks for a password, and leads only to the `ports` of loopback, whatever host it is asked for. */
export async function startProxy(ports) {
  const asked = [];
  const tunnels = new Set();

  function findRefusal({ method, url, headers }, port) {
    asked.push(`${method} ${url}`);
    if (headers['proxy-authorization'] !== `Basic ${btoa('amt:ge@heim')}`) return 407;
    return ports.includes(port) ? 0 : 403;
  }

  const server = createServer((request, response) => {
    const { port, pathname, search } = new URL(request.url);
    const refusal = findRefusal(request, port);
    if (refusal) return response.writeHead(refusal).end();
    const { method, headers } = request;
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward);
  });
  server.on('connect', (request, socket) => {
    const port = request.url.split(':').at(-1);
    const refusal = findRefusal(request, port);
    socket.on('error', () => {});
    if (refusal) return socket.end(`HTTP/1.1 ${refusal} Refused\r\n\r\n`);
    const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n')).on('error', () => {});
    tunnels.add(socket).add(onward);
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://amt:ge%40heim@127.0.0.1:${server.address().port}`,
    asked,
    close() {
      for (const socket of tunnels) socket.destroy();
      server.close().closeAllConnections();
    },
  };
}
