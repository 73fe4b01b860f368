import type { TillSale } from '#common/api/booking/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { openDocument } from '#desktop/renderer/features/accounting/documents/document-dialog.tsx';
import {
  useApiMutation,
  useConfirm,
  usePermissions,
  useSession,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';
import { printTickets } from './print-tickets.ts';

function explainTakingBack({ text, totalEur, method, isReservation }: TillSale): string {
  const sum = formatEuros(totalEur);
  const money =
    method === 'CASH' ? `Geben Sie ${sum} aus der Kasse zurück.` : `Stornieren Sie ${sum} auch am Kartenterminal.`;
  const tickets = isReservation ? 'Die Reservierung bleibt und ist wieder unbezahlt.' : 'Die Tickets werden ungültig.';
  return `${text}: ${tickets} ${totalEur > 0 ? money : ''}`;
}

export function useSaleActions(): (sale: TillSale) => Record<'print' | 'receipt' | 'switch' | 'takeBack', Action> {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const { user } = useSession();
  const readsReceipts = usePermissions().may('manageFinances', 'read', user.id);
  const takingBack = useApiMutation('POST /api/{tenantId}/till-sales/{id}/take-back', {
    success: 'Verkauf zurückgenommen',
    failure: 'Der Verkauf wurde nicht zurückgenommen.',
  });
  const switching = useApiMutation('POST /api/{tenantId}/till-sales/{id}/switch-method', {
    success: ({ method }) => (method === 'CASH' ? 'Jetzt als Barzahlung gebucht' : 'Jetzt als Kartenzahlung gebucht'),
    failure: 'Die Zahlungsart wurde nicht geändert.',
  });

  return (sale) => {
    const { id, method, totalEur, receiptNumber, isTakenBack, isCancelled } = sale;
    const params = { tenantId, id };
    async function takeBack(): Promise<void> {
      const question = { title: 'Verkauf zurücknehmen', message: explainTakingBack(sale), confirm: 'Zurücknehmen' };
      if (await confirm({ ...question, intent: 'danger' })) takingBack.mutate({ params });
    }
    return {
      print: {
        label: 'Tickets drucken',
        icon: 'print',
        disabled: isTakenBack || isCancelled,
        run: () => printTickets(tenantId, id),
      },
      receipt: {
        label: 'Quittung',
        icon: 'document',
        disabled: !receiptNumber || !readsReceipts,
        run: () => receiptNumber && openDocument({ number: receiptNumber }),
      },
      switch: {
        label: method === 'CASH' ? 'War mit Karte' : 'War bar',
        icon: 'exchange',
        disabled: isTakenBack || isCancelled || totalEur === 0 || switching.isPending,
        run: () => switching.mutate({ params }),
      },
      takeBack: { label: 'Zurücknehmen', icon: 'undo', intent: 'danger', disabled: isTakenBack, run: takeBack },
    };
  };
}
