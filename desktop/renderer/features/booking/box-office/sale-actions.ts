import type { TillSale } from '#common/api/booking/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { openDocument } from '#desktop/renderer/features/accounting/documents/document-dialog.tsx';
import {
  NO_RIGHT,
  useApiMutation,
  useConfirm,
  usePermissions,
  useSession,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';
import { printTickets } from './print-tickets.ts';

function explainTakingBack({ text, totalEur, method, isReservation, isRefund }: TillSale): string {
  const sum = formatEuros(Math.abs(totalEur));
  if (isRefund)
    return `Die Erstattung gilt als nicht ausgezahlt, und ${sum} sind wieder zu erstatten. Die Tickets bleiben storniert.`;
  const money =
    method === 'CASH' ? `Geben Sie ${sum} aus der Kasse zurück.` : `Stornieren Sie ${sum} auch am Kartenterminal.`;
  const tickets = isReservation ? 'Die Reservierung bleibt und ist wieder unbezahlt.' : 'Die Tickets werden ungültig.';
  return `${text}: ${tickets} ${totalEur > 0 ? money : ''}`;
}

export type SaleActions = Record<'print' | 'receipt' | 'switch' | 'refund' | 'takeBack', Action>;

export function useSaleActions(onReturn: (bookingId: string) => void): (sale: TillSale) => SaleActions {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const { user } = useSession();
  const { may } = usePermissions();
  const readsReceipts = may('manageFinances', 'read', user.id);
  const cancelsTickets = may('manageBookings', 'update', user.id);
  const takingBack = useApiMutation('POST /api/{tenantId}/till-sales/{id}/take-back', {
    success: ({ isRefund }) => `${isRefund ? 'Erstattung' : 'Verkauf'} zurückgenommen`,
    failure: 'Es wurde nichts zurückgenommen.',
  });
  const switching = useApiMutation('POST /api/{tenantId}/till-sales/{id}/switch-method', {
    success: ({ method }) => (method === 'CASH' ? 'Jetzt als Barzahlung gebucht' : 'Jetzt als Kartenzahlung gebucht'),
    failure: 'Die Zahlungsart wurde nicht geändert.',
  });

  return (sale) => {
    const { id, bookingId, method, totalEur, receiptNumber, isRefund, isTakenBack, isCancelled } = sale;
    const hasTickets = !isRefund && !isTakenBack && !isCancelled;
    const params = { tenantId, id };
    async function takeBack(): Promise<void> {
      const title = `${isRefund ? 'Erstattung' : 'Verkauf'} zurücknehmen`;
      const question = { title, message: explainTakingBack(sale), confirm: 'Zurücknehmen' };
      if (await confirm({ ...question, intent: 'danger' })) takingBack.mutate({ params });
    }
    return {
      print: {
        label: 'Tickets drucken',
        icon: 'print',
        disabled: !hasTickets,
        run: () => printTickets(tenantId, id),
      },
      receipt: {
        label: isRefund ? 'Beleg' : 'Quittung',
        icon: 'document',
        disabled: !receiptNumber || !readsReceipts,
        run: () => receiptNumber && openDocument({ number: receiptNumber }),
      },
      switch: {
        label: method === 'CASH' ? 'War mit Karte' : 'War bar',
        icon: 'exchange',
        disabled: isTakenBack || (isCancelled && !isRefund) || totalEur === 0 || switching.isPending,
        run: () => switching.mutate({ params }),
      },
      refund: {
        label: 'Einzeln erstatten',
        icon: 'remove',
        disabled: !hasTickets || (!cancelsTickets && NO_RIGHT),
        run: () => onReturn(bookingId),
      },
      takeBack: { label: 'Zurücknehmen', icon: 'undo', intent: 'danger', disabled: isTakenBack, run: takeBack },
    };
  };
}
