/** Typesetting takes long and much memory, so a child process does it: one document at a time, ending when idle. */

import type { ChildProcess } from 'node:child_process';
import pLimit from 'p-limit';
import { forkChild } from '#backend/platform/child-process.ts';
import type { Letter } from '../letter.ts';
import type { Sheet } from './page.ts';

/** A document with its template, or any other letter as finished HTML. */
export type RenderOrder = ({ letter: Letter; template: string } | { sheet: Sheet; html: string }) & {
  logo: Uint8Array | null;
  isSample?: boolean;
};

export interface RenderAnswer {
  /** Null if the template cannot be set. */
  pdf: Uint8Array | null;
}

const TIME_LIMIT_MS = 45_000;
const IDLE_MS = 20_000;

let child: ChildProcess | undefined;
let idleTimer: NodeJS.Timeout | undefined;
const inTurn = pLimit(1);

function startChild(): ChildProcess {
  const started = forkChild('accounting/documents/pdf/typeset.child.ts', [], {
    serialization: 'advanced',
    execArgv: ['--max-old-space-size=512'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  // It must not keep the server alive; it ends when its channel closes.
  started.unref();
  started.channel?.unref();
  return started.on('error', () => started.kill('SIGKILL'));
}

function stopChild(): void {
  child?.kill('SIGKILL');
  child = undefined;
}

function ask(order: RenderOrder): Promise<Buffer | null> {
  clearTimeout(idleTimer);
  const worker = child?.connected ? child : (child = startChild());
  return new Promise((resolve, reject) => {
    const limit = setTimeout(stopChild, TIME_LIMIT_MS);
    function settle(): void {
      clearTimeout(limit);
      worker.off('message', onAnswer).off('exit', onExit);
      idleTimer = setTimeout(stopChild, IDLE_MS).unref();
    }
    function onAnswer({ pdf }: RenderAnswer): void {
      settle();
      resolve(pdf && Buffer.from(pdf));
    }
    function onExit(): void {
      settle();
      reject(new Error('Das Setzen des Belegs wurde abgebrochen.'));
    }
    worker.on('message', onAnswer).on('exit', onExit).send(order);
  });
}

/** Answers null for a template that cannot be set, and throws where another try may work. */
export const renderPdf = (order: RenderOrder): Promise<Buffer | null> => inTurn(ask, order);
