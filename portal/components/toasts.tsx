import { useSyncExternalStore, type ReactNode } from 'react';

const SHOWN_FOR_MS = 4000;

let current = '';
let timer: number | undefined;
const changes = new EventTarget();

function setToast(message: string): void {
  current = message;
  changes.dispatchEvent(new Event('change'));
}

export function showToast(message: string, shownForMs = SHOWN_FOR_MS): void {
  setToast(message);
  clearTimeout(timer);
  timer = window.setTimeout(() => setToast(''), shownForMs);
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

export function Toasts(): ReactNode {
  const message = useSyncExternalStore(subscribe, () => current);
  return <output className="toasts">{message && <span>{message}</span>}</output>;
}
