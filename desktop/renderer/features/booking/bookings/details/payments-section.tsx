import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { isOver } from '#common/domain/confirmation.ts';
import { formatEuros } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { present } from '#desktop/renderer/app/actions.ts';
import { accountPath } from '#desktop/renderer/features/accounting/documents/cells.tsx';
import { offerCharge } from '#desktop/renderer/features/accounting/ledger/charge-dialog.tsx';
import { ChargeEntry, PaymentEntry } from '#desktop/renderer/features/accounting/ledger/entries.tsx';
import { openPayment } from '#desktop/renderer/features/accounting/ledger/payment-dialog.tsx';
import { offerSetOff } from '#desktop/renderer/features/accounting/ledger/set-off-dialog.tsx';
import { useAccountFigures } from '#desktop/renderer/features/accounting/ledger/use-account.ts';
import { offerWriteOff } from '#desktop/renderer/features/accounting/ledger/write-off-dialog.tsx';
import {
  ActionButtons,
  ActionMenuButton,
  Chip,
  DetailsSection,
  Loaded,
  useApi,
  type Actions,
} from '#desktop/renderer/kit.ts';

function Balance({
  booking,
  balanceEur,
  refundableEur,
}: {
  booking: Booking;
  balanceEur: number;
  refundableEur: number;
}): ReactNode {
  const { id, customerId, state, can } = booking;
  const account = useAccountFigures(customerId).data;
  const name = account?.customer.name ?? bookerNameOf(booking);
  const claim = { name, subject: `Buchung ${id}`, claims: { bookingIds: [id] }, balanceEur };
  const refund = { label: 'Erstattung erfassen', icon: 'undo', run: () => openPayment('refund', claim) } as const;
  const isCharged = state !== 'requested';
  const usual: Actions = [
    balanceEur > 0 && { label: 'Zahlung erfassen', icon: 'euro', run: () => openPayment('payment', claim) },
    balanceEur < 0 && refund,
    isCharged && offerCharge({ name, target: { bookingId: id } }),
  ];
  const rare = present([
    isCharged && balanceEur > 0 && offerSetOff(claim, account),
    isCharged && balanceEur > 0 && offerWriteOff(claim),
    balanceEur >= 0 && refundableEur > 0 && refund,
  ]);
  return (
    <>
      <div className="row">
        <span className="grow">
          {balanceEur === 0 ? (
            <span className="muted">Es ist nichts offen.</span>
          ) : (
            <Chip tone="warning">
              {formatEuros(Math.abs(balanceEur))} {balanceEur > 0 ? 'offen' : 'zu erstatten'}
            </Chip>
          )}
        </span>
        {account && (
          <Link className="no-print" to={accountPath(account.customer.id)}>
            Kundenkonto
          </Link>
        )}
        {can.manageMoney && rare.length > 0 && <ActionMenuButton label="Weiteres zur Zahlung" actions={rare} />}
      </div>
      {can.manageMoney && (
        <div className="row money-actions no-print">
          <ActionButtons actions={usual} />
        </div>
      )}
    </>
  );
}

export function PaymentsSection({ booking }: { booking: Booking }): ReactNode {
  const params = { tenantId: booking.tenantId, id: booking.id };
  const charges = useApi('GET /api/{tenantId}/bookings/{id}/charges', { params });
  const payments = useApi('GET /api/{tenantId}/bookings/{id}/ledger', { params });
  const balance = useApi('GET /api/{tenantId}/bookings/{id}/balance', { params });
  const mayUpdate = booking.can.manageMoney;
  const parts = [charges, payments, balance];
  const source = {
    data: charges.data && payments.data && balance.data,
    error: parts.find(({ error }) => error)?.error,
    refetch: () => Promise.all(parts.map(({ refetch }) => refetch())),
  };
  return (
    <DetailsSection title="Forderungen und Zahlungen">
      <Loaded source={source}>
        {(figures) => (
          <>
            <ul className="money-entries">
              {charges.data?.map((charge) => (
                <ChargeEntry
                  key={charge.id}
                  {...{ charge, mayUpdate }}
                  isOver={isOver(booking, charges.dataUpdatedAt)}
                />
              ))}
              {payments.data?.map((payment) => (
                <PaymentEntry key={`payment ${payment.id}`} {...{ payment, mayUpdate }} />
              ))}
            </ul>
            <Balance booking={booking} {...figures} />
          </>
        )}
      </Loaded>
    </DetailsSection>
  );
}
