import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { documentNameOf } from '#common/domain/documents.ts';
import { ActionButtons, client, Loaded, Modal, printScreen, useTenantId } from '#desktop/renderer/kit.ts';
import { DOWNLOAD, paramsOf, useDocumentActions } from './document-actions.ts';
import { Pages, pagesOf } from './pages.tsx';

const PRINT_DPI = 300;

export function DocumentDialog({ issued, onClose }: { issued: IssuedDocument; onClose: () => void }): ReactNode {
  const params = paramsOf(useTenantId(), issued);
  const actions = useDocumentActions()(issued);
  const source = useQuery({
    queryKey: ['document', params],
    queryFn: ({ signal }) => pagesOf(client.raw(DOWNLOAD, { params, signal }), PRINT_DPI),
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
      title={documentNameOf(issued)}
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
