import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { pathOf } from '#common/client.ts';
import { documentNameOf } from '#common/domain/documents.ts';
import { download, useApiMutation, useConfirm, useTenantId, type Action } from '#desktop/renderer/kit.ts';

export const DOWNLOAD = 'GET /api/{tenantId}/bookings/{id}/receipt/{title}';

/** A document is reached through any of its bookings. */
export const paramsOf = (
  tenantId: string,
  { bookingIds: [id = ''], title }: IssuedDocument,
): Record<'tenantId' | 'id' | 'title', string> => ({ tenantId, id, title });

export function useDocumentActions(): (document: IssuedDocument) => Action[] {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const sending = useApiMutation('POST /api/{tenantId}/bookings/{id}/receipt/{title}/send', {
    success: ({ mail }) => `Der Beleg wird an ${mail} gesendet.`,
    failure: 'Der Beleg konnte nicht gesendet werden.',
  });

  async function send(document: IssuedDocument): Promise<void> {
    const message = `${documentNameOf(document)} noch einmal per E-Mail an ${document.recipientName} senden?`;
    if (await confirm({ title: 'Erneut senden', message, confirm: 'Senden' })) {
      sending.mutate({ params: paramsOf(tenantId, document) });
    }
  }

  return (document) => [
    { label: 'Erneut senden', icon: 'envelope', run: () => send(document) },
    {
      label: 'Speichern',
      icon: 'download',
      shortcut: 'mod+s',
      run: () => download(pathOf(DOWNLOAD, { params: paramsOf(tenantId, document) }), document.title),
    },
  ];
}
