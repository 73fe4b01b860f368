import { Problem } from '#common/errors.ts';
import type { Bridge } from '#desktop/bridge.ts';
import type { Platform } from './platform.ts';

export function electronPlatform(bridge: Bridge, serverUrl: string | null): Platform {
  return {
    async saveDownload(path, fileName, { signal, onProgress }) {
      const id = crypto.randomUUID();
      signal.addEventListener('abort', () => void bridge.cancelDownload(id));
      const stopListening = bridge.on('downloadProgress', (progress) => {
        if (progress.id === id) onProgress(progress.bytes);
      });
      const { isSaved, failure } = await bridge.saveDownload({ id, path, fileName }).finally(stopListening);
      if (failure) throw new Problem('server.failed', { detail: failure });
      return isSaved;
    },
    saveBlob: async (blob, fileName) => bridge.saveBytes(fileName, await blob.arrayBuffer()),
    printToPdf: (fileName, { isLandscape = false } = {}) => bridge.savePdf(fileName, isLandscape),
    openOutside: (url) => void bridge.openOutside(url),
    openWindow: (path) => void bridge.openWindow(path),
    portalUrl: (path) => new URL(path, serverUrl ?? location.origin).href,
    notify: (notice) => void bridge.notify(notice),
    setBadge: (count) => void bridge.setBadge(count),
  };
}
