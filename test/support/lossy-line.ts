import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { text } from 'node:stream/consumers';

/** A proxy in front of a test server. After `cutNext` it takes the server's next answer and drops the connection. */
export async function startLossyLine(target) {
  let onCut;
  const proxy = createServer((request, response) => {
    const { method, headers } = request;
    const upstream = forward(target + request.url, { method, headers }, async (answer) => {
      const body = await text(answer);
      const report = onCut;
      onCut = undefined;
      if (!report) return response.writeHead(answer.statusCode, answer.headers).end(body);
      report({ status: answer.statusCode, body, cookies: answer.headers['set-cookie'] ?? [] });
      request.socket.destroy();
    });
    request.pipe(upstream);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Resolves with the answer that was lost. */
    cutNext: () => new Promise((resolve) => (onCut = resolve)),
    close: () => proxy.close().closeAllConnections(),
  };
}
