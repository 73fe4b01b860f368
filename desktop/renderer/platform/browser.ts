import { Problem, type ProblemDocument } from '#common/errors.ts';
import type { Platform } from './platform.ts';

function saveBlob(blob: Blob, fileName: string): Promise<boolean> {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return Promise.resolve(true);
}

export const browserPlatform: Platform = {
  // A plain link would save a refusal as if it were the file. Browsers keep a large blob on disk.
  async saveDownload(path, fileName, { signal, onProgress }) {
    onProgress(0);
    const response = await fetch(path, { signal });
    if (!response.ok) {
      const document = (await response.json()) as ProblemDocument;
      throw new Problem(document.code, document);
    }
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        onProgress((bytes += chunk.length));
        controller.enqueue(chunk);
      },
    });
    return saveBlob(await new Response(response.body?.pipeThrough(counter), response).blob(), fileName);
  },
  saveBlob,
  printToPdf() {
    window.print();
    return Promise.resolve(false);
  },
  openOutside: (url) => void window.open(url, '_blank', 'noopener'),
  openWindow: (path) => void window.open(path, '_blank', 'noopener'),
  portalUrl: (path) => new URL(path, location.origin).href,
  notify({ title, body, path }) {
    if (!('Notification' in window)) return;
    void Notification.requestPermission().then((permission) => {
      if (permission === 'granted') new Notification(title, { body }).onclick = () => window.open(path);
    });
  },
  setBadge(count) {
    if ('setAppBadge' in navigator) navigator.setAppBadge(count).catch(() => {});
  },
};
