import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { pathOf } from '#common/client.ts';
import { documentNameOf } from '#common/domain/documents.ts';
import {
  client,
  download,
  NO_RIGHT,
  refresh,
  toast,
  useConfirm,
  usePermissions,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';

const BY_NUMBER = 'GET /api/{tenantId}/documents/{number}/pdf';
const BY_BOOKING = 'GET /api/{tenantId}/bookings/{id}/receipt/{title}';

/** A statement or a list of payments knows only a document's number. */
export interface ShownDocument extends Partial<
  Pick<IssuedDocument, 'kind' | 'isRefund' | 'title' | 'recipientName' | 'eInvoiceFormat' | 'eInvoiceGaps'>
> {
  number: string;
  /** Whoever may read a booking reaches its documents through it, also without a right on the finances. */
  booking?: { id: string; maySend: boolean };
}

export const nameDocument = ({ kind, number, isRefund }: ShownDocument): string =>
  kind ? documentNameOf({ kind, number, isRefund }) : `Beleg ${number}`;

export const fetchDocument = (
  tenantId: string,
  { number, title, booking }: ShownDocument,
  signal: AbortSignal,
): Promise<Response> =>
  booking && title
    ? client.raw(BY_BOOKING, { params: { tenantId, id: booking.id, title }, signal })
    : client.raw(BY_NUMBER, { params: { tenantId, number }, signal });

function saveDocument(tenantId: string, { number, title, booking }: ShownDocument): unknown {
  const path =
    booking && title
      ? pathOf(BY_BOOKING, { params: { tenantId, id: booking.id, title } })
      : pathOf(BY_NUMBER, { params: { tenantId, number } });
  return download(path, title ?? `${number}.pdf`);
}

const saveXml = (tenantId: string, { number }: ShownDocument): unknown =>
  download(pathOf('GET /api/{tenantId}/documents/{number}/xml', { params: { tenantId, number } }), `${number}.xml`);

const sendDocument = (tenantId: string, { number, title, booking }: ShownDocument): Promise<{ mail: string }> =>
  booking && title
    ? client('POST /api/{tenantId}/bookings/{id}/receipt/{title}/send', { params: { tenantId, id: booking.id, title } })
    : client('POST /api/{tenantId}/documents/{number}/send', { params: { tenantId, number } });

export function useDocumentActions(): (document: ShownDocument) => Action[] {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const { may } = usePermissions();

  async function send(document: ShownDocument): Promise<void> {
    const message = `${nameDocument(document)} noch einmal per E-Mail an ${document.recipientName ?? 'den Empfänger'} senden?`;
    if (!(await confirm({ title: 'Erneut senden', message, confirm: 'Senden' }))) return;
    try {
      const { mail } = await sendDocument(tenantId, document);
      toast.success(`Der Beleg wird an ${mail} gesendet.`);
      await refresh();
    } catch (error) {
      toast.problem(error, 'Der Beleg konnte nicht gesendet werden.');
    }
  }

  return (document) => [
    {
      label: 'Erneut senden',
      icon: 'envelope',
      disabled: !(document.booking?.maySend ?? may('manageFinances', 'update')) && NO_RIGHT,
      run: () => send(document),
    },
    { label: 'Speichern', icon: 'download', shortcut: 'mod+s', run: () => saveDocument(tenantId, document) },
    ...(document.eInvoiceFormat && may('manageFinances', 'read')
      ? [{ label: 'XML exportieren', icon: 'code', run: () => saveXml(tenantId, document) } as const]
      : []),
  ];
}
