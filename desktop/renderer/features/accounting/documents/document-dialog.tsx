import { Callout } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useId, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import {
  ActionButtons,
  Loaded,
  Modal,
  openDialog,
  printScreen,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';
import { fetchDocument, nameDocument, useDocumentActions, type ShownDocument } from './document-actions.ts';
import { Pages, pagesOf } from './pages.tsx';

const PRINT_DPI = 300;

interface PdfDialogProps {
  title: string;
  load: (signal: AbortSignal) => Promise<Response>;
  actions: Action[];
  /** Stands above the pages. */
  notice?: ReactNode;
  onClose: () => void;
}

/** Shows a letter, and prints it. */
export function PdfDialog({ title, load, actions, notice, onClose }: PdfDialogProps): ReactNode {
  const source = useQuery({
    queryKey: ['document', useId()],
    queryFn: ({ signal }) => pagesOf(load(signal), PRINT_DPI),
    staleTime: 'static',
    gcTime: 0,
  });
  const print = {
    label: 'Drucken',
    icon: 'print',
    intent: 'primary',
    disabled: !source.data,
    run: printScreen,
  } as const;
  return (
    <Modal
      title={title}
      size="large"
      className="document-dialog"
      onClose={onClose}
      footer={<ActionButtons actions={[...actions, print]} />}
    >
      {notice}
      <Loaded source={source}>
        {(pages) => (
          <>
            <Pages pages={pages} />
            {createPortal(
              <div className="document-print">
                {pages.map(({ picture }, index) => (
                  <img key={index} src={picture} alt="" />
                ))}
              </div>,
              document.body,
            )}
          </>
        )}
      </Loaded>
    </Modal>
  );
}

function DocumentDialog({ issued, onClose }: { issued: ShownDocument; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  const actions = useDocumentActions()(issued);
  const load = (signal: AbortSignal): Promise<Response> => fetchDocument(tenantId, issued, signal);
  const { eInvoiceGaps: gaps = [] } = issued;
  const notice = gaps.length > 0 && (
    <Callout compact intent="warning" className="document-gaps">
      Das Programm des Empfängers kann diese E-Rechnung ablehnen. Bitte ergänzen Sie für künftige Rechnungen:
      <ul>
        {gaps.map((gap) => (
          <li key={gap}>{gap}</li>
        ))}
      </ul>
    </Callout>
  );
  return <PdfDialog title={nameDocument(issued)} {...{ load, actions, notice, onClose }} />;
}

export const openDocument = (issued: ShownDocument): void =>
  openDialog((onClose) => <DocumentDialog {...{ issued, onClose }} />);

/** A document's number, which opens it. */
export function DocumentLink({ number }: { number: string | null }): ReactNode {
  return (
    number && (
      <button type="button" className="booking-link code" onClick={() => openDocument({ number })}>
        {number}
      </button>
    )
  );
}
