import { contextBridge, ipcRenderer } from 'electron';
import { callNames, eventNames, type Events } from '../bridge.ts';

const calls = callNames.map((name) => [name, (...input: unknown[]) => ipcRenderer.invoke(name, ...input)]);

function on(name: keyof Events, listener: (payload: unknown) => void): () => void {
  if (!eventNames.includes(name)) throw new Error(`Unknown event: ${name}`);
  // The event object would hand the page all of ipcRenderer.
  const relay = (_: unknown, payload: unknown): void => listener(payload);
  ipcRenderer.on(name, relay);
  return () => void ipcRenderer.off(name, relay);
}

contextBridge.exposeInMainWorld('belegwerk', { ...Object.fromEntries(calls), on });
