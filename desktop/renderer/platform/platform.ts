import type { Notice } from '#desktop/bridge.ts';

interface SaveOptions {
  signal: AbortSignal;
  onProgress: (bytes: number) => void;
}

/** What differs between Electron and a browser. A save answers false if the user cancelled it. */
export interface Platform {
  /** Streams a path of the server to a file. Screens use `download`, which adds progress, cancelling and toasts. */
  saveDownload: (path: string, fileName: string, options: SaveOptions) => Promise<boolean>;
  saveBlob: (blob: Blob, fileName: string) => Promise<boolean>;
  /** Saves the current screen as its print styles lay it out. A browser offers that in its print dialog. */
  printToPdf: (fileName: string, options?: { isLandscape?: boolean }) => Promise<boolean>;
  /** Opens a web, mail or phone address in the program that the system has for it. */
  openOutside: (url: string) => void;
  /** Opens an `/admin` path in a window or tab of its own. */
  openWindow: (path: string) => void;
  /** The full address of a path on the portal, such as `/objektanzeige`. */
  portalUrl: (path: string) => string;
  notify: (notice: Notice) => void;
  /** The number on the app's icon; 0 removes it. */
  setBadge: (count: number) => void;
}
