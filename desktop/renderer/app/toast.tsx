import { Button, Icon, Spinner, type IconName } from '@blueprintjs/core';
import { atom, getDefaultStore, useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';

interface Toast {
  type: 'success' | 'info' | 'warning' | 'error' | 'progress';
  title: string;
  message?: string;
  action?: { label: string; run: () => void };
  /** Milliseconds; -1 never dismisses. */
  timeout?: number;
}

const TOAST_MS = 4000;
const MOST_TOASTS = 4;

const toastsAtom = atom<(Toast & { key: string })[]>([]);
const timers = new Map<string, number>();

function dismiss(key: string): void {
  clearTimeout(timers.get(key));
  timers.delete(key);
  getDefaultStore().set(toastsAtom, (toasts) => toasts.filter((other) => other.key !== key));
}

function dismissLater(key: string, timeout = TOAST_MS): void {
  clearTimeout(timers.get(key));
  if (timeout >= 0) timers.set(key, window.setTimeout(dismiss, timeout, key));
}

/** A toast replaces one with the same key, so that a repeated message does not pile up. */
function show(shown: Toast, key = shown.title): void {
  dismiss(key);
  getDefaultStore().set(toastsAtom, (toasts) => [...toasts, { ...shown, key }].slice(-MOST_TOASTS));
  dismissLater(key, shown.timeout);
}

export const toast = {
  show,
  dismiss,
  dismissAll(): void {
    for (const { key } of getDefaultStore().get(toastsAtom)) dismiss(key);
  },
  success: (title: string, message?: string): void => show({ type: 'success', title, message }),
  warning: (title: string, message?: string): void => show({ type: 'warning', title, message }),
  /** Names the cause of any error. */
  problem: (error: unknown, title?: string): void => {
    const problem = problemOf(error);
    // Without an answer nobody knows whether it has failed, and an earlier try that has arrived has not.
    const isNoFailure = ['server.unreachable', 'checkout.keyReused'].includes(problem.code);
    show({ type: 'error', title: isNoFailure || !title ? problem.title : title, message: problem.detail });
  },
};

const icons: Record<Exclude<Toast['type'], 'progress'>, IconName> = {
  success: 'tick-circle',
  info: 'info-sign',
  warning: 'warning-sign',
  error: 'error',
};

export function Toasts(): ReactNode {
  return (
    <section className="toasts no-print" aria-label="Meldungen" aria-live="polite">
      {useAtomValue(toastsAtom).map(({ key, type, title, message, action, timeout }) => (
        // A toast that is being read stays.
        <div
          key={key}
          className={`toast toast-${type}`}
          onPointerMove={() => clearTimeout(timers.get(key))}
          onPointerLeave={() => dismissLater(key, timeout)}
        >
          {type === 'progress' ? <Spinner size={16} aria-label="Läuft" /> : <Icon icon={icons[type]} />}
          <div className="grow">
            <strong>{title}</strong>
            {message && message !== title && <div>{message}</div>}
          </div>
          {action && <Button size="small" text={action.label} onClick={action.run} />}
          <Button
            size="small"
            variant="minimal"
            icon="cross"
            aria-label="Meldung schließen"
            onClick={() => dismiss(key)}
          />
        </div>
      ))}
    </section>
  );
}
