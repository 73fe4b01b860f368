/** Typesetting takes long and much memory, so a child process does it: one document at a time, ending when idle. */

import type { TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { createWorker } from '#backend/platform/child-process.ts';
import type { Letter } from '../letter.ts';
import type { EInvoice } from './archival.ts';
import type { Paper, PiledLetter } from './bundles.ts';
import type { Sheet } from './page.ts';

/**
 * A document with its template, any other letter as finished HTML, a pile of letters, a paper such as a report, or pages with a
 * layout of their own, in which the picture `logo` is the tenant's.
 */
export type RenderOrder = (
  | { letter: Letter; template: string }
  | { sheet: Sheet; html: string }
  | { letters: PiledLetter[] }
  | { paper: Paper }
  | { pages: TDocumentDefinitions }
) & {
  eInvoice?: EInvoice;
  logo: Uint8Array | null;
  isSample?: boolean;
};

export interface RenderAnswer {
  /** Null if the template cannot be set. */
  pdf: Uint8Array | null;
}

const typeset = createWorker<RenderOrder, RenderAnswer>('accounting/documents/pdf/typeset.child.ts', {
  heapMb: 512,
  timeLimitMs: 45_000,
});

/** Answers null for a template that cannot be set, and throws where another try may work. */
export async function renderPdf(order: RenderOrder): Promise<Buffer | null> {
  const answer = await typeset(order);
  if (!answer) throw new Error('Das Setzen des Belegs wurde abgebrochen.');
  return answer.pdf && Buffer.from(answer.pdf);
}
