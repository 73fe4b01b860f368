import { app } from 'electron';
import { version } from '../../package.json';

/** Unpackaged, Electron may answer with its own version. */
export const appVersion = app.isPackaged ? app.getVersion() : version;
