/** Everything that passes between the renderer and the main process. Nothing else crosses the sandbox. */

import type { ProblemDocument } from '#common/errors.ts';

/** The help menu opens this page, which needs neither a session nor a server. */
export const HANDBOOK_PATH = '/admin/handbuch';

export interface Download {
  /** Names the download in progress events and for cancelling. */
  id: string;
  /** From the server's root. */
  path: string;
  fileName: string;
}

export interface Notice {
  title: string;
  body: string;
  /** The screen that a click opens. */
  path: string;
}

export interface ServerSetting {
  /** Null until one has been chosen. */
  url: string | null;
  /** The machine's policy file sets it. */
  isFixed: boolean;
}

export interface ServerFault {
  title: string;
  detail: string;
}

/** With neither a session nor a problem, it was cancelled. */
export interface SignOnOutcome {
  isSignedIn: boolean;
  problem?: ProblemDocument;
}

/** What the renderer may ask of main. A save answers false if the user cancelled it. */
export interface Calls {
  getServer: () => ServerSetting;
  /** Answers why the stored server cannot be used, or null. */
  checkServer: () => ServerFault | null;
  /** Answers why the address cannot be used, or null once it is stored. */
  setServer: (address: string) => ServerFault | null;
  /** Single sign-on in the system's browser. */
  signOn: () => SignOnOutcome;
  cancelSignOn: () => void;
  saveDownload: (download: Download) => { isSaved: boolean; failure?: string };
  cancelDownload: (id: string) => void;
  saveBytes: (fileName: string, bytes: ArrayBuffer) => boolean;
  savePdf: (fileName: string, isLandscape: boolean) => boolean;
  hasPrinter: () => boolean;
  /** Prints the page on the default printer without a dialog, and answers whether that has taken it. */
  printAtOnce: () => boolean;
  openOutside: (url: string) => void;
  openWindow: (path: string) => void;
  /** One with unsaved changes asks first. */
  closeOtherWindows: () => void;
  notify: (notice: Notice) => void;
  setBadge: (count: number) => void;
  setTheme: (theme: 'system' | 'light' | 'dark') => void;
}

/** What main tells the renderer. */
export interface Events {
  downloadProgress: { id: string; bytes: number };
  navigate: string;
  /** A native menu entry was chosen that stands for this shortcut. */
  shortcut: string;
}

export const callNames = Object.keys({
  getServer: true,
  checkServer: true,
  setServer: true,
  signOn: true,
  cancelSignOn: true,
  saveDownload: true,
  cancelDownload: true,
  saveBytes: true,
  savePdf: true,
  hasPrinter: true,
  printAtOnce: true,
  openOutside: true,
  openWindow: true,
  closeOtherWindows: true,
  notify: true,
  setBadge: true,
  setTheme: true,
} satisfies Record<keyof Calls, true>) as (keyof Calls)[];

export const eventNames: (keyof Events)[] = ['downloadProgress', 'navigate', 'shortcut'];

/** What the preload script puts on `window.belegwerk`. */
export type Bridge = {
  [Name in keyof Calls]: (...input: Parameters<Calls[Name]>) => Promise<Awaited<ReturnType<Calls[Name]>>>;
} & {
  /** Returns the function that stops listening. */
  on: <Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void) => () => void;
};
