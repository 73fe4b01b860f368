import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { RefundInput, type OnlinePayment } from '#common/api/booking/online-payments.ts';
import { formatEuros } from '#common/domain/format.ts';
import { balanceEurOf } from '#common/domain/open-items.ts';
import { providerNames } from '#common/domain/payment-methods.ts';
import { problemOf } from '#common/errors.ts';
import { FormDialog, MoneyField, refresh, toast, useApiMutation, useSchemaForm } from '#desktop/renderer/kit.ts';

interface Props {
  booking: Booking;
  payment: OnlinePayment;
  onClose: () => void;
}

export function RefundDialog({ booking, payment, onClose }: Props): ReactNode {
  const { refundableEur, provider } = payment;
  const params = { tenantId: booking.tenantId, id: booking.id, paymentId: payment.id };
  const due = Math.max(0, -balanceEurOf(booking));
  const form = useSchemaForm(RefundInput, {
    values: { amountEur: Math.min(due || refundableEur, refundableEur), expectedRefundableEur: refundableEur },
  });
  const refund = useApiMutation('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund', {
    success: 'Der Betrag wurde erstattet.',
    failure: false,
  });

  /** Once more has been refunded no retry can succeed, so the dialog makes way for the list that shows it. */
  async function send(body: RefundInput): Promise<void> {
    try {
      await refund.mutateAsync({ params, body });
    } catch (error) {
      void refresh();
      if (problemOf(error).code !== 'entity.stale') throw error;
      toast.problem(error);
    }
  }

  return (
    <FormDialog
      title="Zahlung erstatten"
      size="small"
      intent="danger"
      submitText="Jetzt erstatten"
      form={form}
      onClose={onClose}
      onSubmit={send}
    >
      <div>
        {providerNames[provider]} zahlt den Betrag auf dem Weg zurück, auf dem er kam. Das lässt sich nicht
        zurücknehmen.
        {due === 0 && ' Die Buchung bleibt bestehen und ist danach wieder offen.'}
      </div>
      <MoneyField name="amountEur" hint={`Höchstens ${formatEuros(refundableEur)}`} />
    </FormDialog>
  );
}
