import { useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { balanceEurOf } from '#common/domain/open-items.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { PaymentDialog, type Settlement } from '#desktop/renderer/features/accounting/ledger/payment-dialog.tsx';
import { ActionButtons, Chip, DetailsSection, Loaded, useApi } from '#desktop/renderer/kit.ts';
import '#desktop/renderer/features/accounting/documents/documents.css';

export function PaymentsSection({ booking }: { booking: Booking }): ReactNode {
  const { tenantId, id, paidEur, company, name, can } = booking;
  const source = useApi('GET /api/{tenantId}/bookings/{id}/ledger', { params: { tenantId, id } });
  const [settlement, settle] = useState<Settlement>();
  const balanceEur = balanceEurOf(booking);
  if (balanceEur === 0 && paidEur === 0 && !source.data?.length) return null;
  const start = (isRefund: boolean) => (): void =>
    settle({ name: bookerNameOf({ company, name }), bookingIds: [id], balanceEur, isRefund });

  return (
    <DetailsSection title="Zahlungen">
      <Loaded source={source}>
        {(payments) => (
          <ul className="money-entries">
            {payments.map((payment) => (
              <li key={payment.id}>
                <div className="grow">
                  {formatDate(payment.timePaid)} · {paymentMethodLabels[payment.method]}
                  <div className="muted">{payment.reference}</div>
                </div>
                <span className="amount">{formatEuros(payment.amountEur)}</span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {balanceEur !== 0 && (
        <Chip tone="warning">
          {formatEuros(Math.abs(balanceEur))} {balanceEur > 0 ? 'offen' : 'zu erstatten'}
        </Chip>
      )}
      <div className="row money-actions no-print">
        <ActionButtons
          actions={[
            can.update && balanceEur > 0 && { label: 'Zahlung erfassen', icon: 'euro', run: start(false) },
            can.update && paidEur > 0 && { label: 'Erstattung erfassen', icon: 'undo', run: start(true) },
          ]}
        />
      </div>
      {settlement && <PaymentDialog settlement={settlement} onClose={() => settle(undefined)} />}
    </DetailsSection>
  );
}
