import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { ActionButtons, Loaded, Modal, openDialog, printScreen, useTenantId } from '#desktop/renderer/kit.ts';
import { fetchDocument, nameDocument, useDocumentActions, type ShownDocument } from './document-actions.ts';
import { Pages, pagesOf } from './pages.tsx';

const PRINT_DPI = 300;

function DocumentDialog({ issued, onClose }: { issued: ShownDocument; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  const actions = useDocumentActions()(issued);
  const source = useQuery({
    queryKey: ['document', tenantId, issued.kind, issued.number],
    queryFn: ({ signal }) => pagesOf(fetchDocument(tenantId, issued, signal), PRINT_DPI),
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
      title={nameDocument(issued)}
      size="large"
      className="document-dialog"
      onClose={onClose}
      footer={<ActionButtons actions={[...actions, print]} />}
    >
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
