import { formatNumber } from '#common/domain/format.ts';
import { platform } from '../platform/index.ts';
import { toast } from './toast.tsx';

/** Saves a path of the server (see `pathOf`) as a file, with progress, a way to cancel, and the outcome as a toast. */
export async function download(path: string, fileName: string): Promise<void> {
  const cancelling = new AbortController();
  const action = { label: 'Abbrechen', run: () => cancelling.abort() };
  const onProgress = (bytes: number): void => {
    const message = bytes > 0 ? `${formatNumber(Math.ceil(bytes / 1000))} kB` : 'Die Datei wird erstellt…';
    toast.show({ type: 'progress', title: `${fileName} wird gespeichert`, message, action, timeout: -1 }, path);
  };
  try {
    const isSaved = await platform.saveDownload(path, fileName, { signal: cancelling.signal, onProgress });
    if (isSaved) toast.success('Datei gespeichert');
  } catch (error) {
    if (!cancelling.signal.aborted) toast.problem(error, 'Die Datei konnte nicht gespeichert werden.');
  } finally {
    toast.dismiss(path);
  }
}
