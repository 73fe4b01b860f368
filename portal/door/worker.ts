/** The service worker. It keeps the page's three files, so that a reload works in a hall without network. */

/** The types of a page and of a service worker exclude each other, so the little that is needed is spelt out. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: 'install' | 'fetch', listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
};

const CACHE = 'door';
const FILES = ['./', 'index.js', 'index.css'].map((file) => new URL(file, location.href).pathname);

/** A network that is there but carries nothing is the usual case in a full hall. */
const PATIENCE_MS = 2000;

async function answerWithFile(path: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const renewal = fetch(path).then((response) => (response.ok ? cache.put(path, response) : undefined));
  await Promise.race([renewal.catch(() => null), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return (await cache.match(path)) ?? fetch(path);
}

worker.addEventListener('install', (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
  void worker.skipWaiting();
});

worker.addEventListener('fetch', (event) => {
  const { pathname } = new URL(event.request.url);
  if (FILES.includes(pathname)) event.respondWith(answerWithFile(pathname));
});
