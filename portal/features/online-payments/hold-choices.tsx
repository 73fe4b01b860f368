import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import type { PaymentStanding } from '#common/api/booking/online-payments.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import { toCents } from '#common/domain/money.ts';
import { isOnlineProvider, ON_SITE } from '#common/domain/payment-methods.ts';
import { api, queryClient } from '#portal/api.ts';
import { Choice, TextField } from '#portal/components/fields.tsx';
import { useForm } from '#portal/components/form.tsx';
import { ErrorNotice } from '#portal/components/states.tsx';
import { keptOrder } from '../orders/kept.ts';

interface Props {
  tenantId: string;
  id: string;
  standing: PaymentStanding;
  reload: () => Promise<unknown>;
}

/** Only the tab that booked has the order, and with it the key to change it. */
function readOrder(id: string): ReturnType<typeof keptOrder.read> {
  const order = keptOrder.read();
  return order?.id === id ? order : null;
}

/** After a refusal too the page shows what holds now, such as a payment that has just arrived. */
async function applyChange({ id, reload }: Props, change: Promise<OwnBooking>): Promise<void> {
  try {
    const booking = await change;
    const order = readOrder(id);
    if (order) keptOrder.write({ ...order, ...booking });
    queryClient.removeQueries({ queryKey: ['availability'] });
  } finally {
    await reload();
  }
}

function OtherWay({ apps, ...props }: Props & { apps: PaymentApp[] }): ReactNode {
  const { tenantId, id, standing } = props;
  const order = readOrder(id);
  const [chosen, choose] = useState(apps[0]);
  const asksAddress = chosen?.id === 'invoice' && needsPostalAddress(toCents(standing.dueEur));
  const form = useForm({
    initial: { street: order?.street ?? '', zipCode: order?.zipCode ?? '', location: order?.location ?? '' },
    // A field left empty keeps what the booking has, and the server says what is still missing.
    check: (values) => ({ value: Object.fromEntries(Object.entries(values).filter(([, text]) => text.trim())) }),
    async send(address) {
      if (!chosen) return;
      const body = { ...(asksAddress && address), orderKey: order?.orderKey, paymentProvider: chosen.id };
      const params = { tenantId, id };
      await applyChange(props, api('POST /api/{tenantId}/payments/holds/{id}/other-way', { params, body }));
    },
  });
  return (
    <form className="card stack" noValidate onSubmit={form.submit} aria-labelledby="other-way">
      {/* Enter in a field presses a form's first button. A disabled one leaves the ordering to the button below. */}
      <button disabled hidden aria-hidden />
      <h2 id="other-way">Lieber anders bezahlen?</h2>
      <fieldset className="stack-small" aria-label="Zahlungsart">
        {apps.map((app) => (
          <Choice
            key={app.id}
            type="radio"
            name="paymentProvider"
            isBoxed
            checked={app.id === chosen?.id}
            onChange={() => choose(app)}
          >
            {app.title}
          </Choice>
        ))}
      </fieldset>
      {asksAddress && (
        <>
          <p className="muted small">{POSTAL_ADDRESS_NEEDED}</p>
          <TextField {...form.field('street')} label="Straße und Hausnummer" autoComplete="street-address" />
          <div className="columns">
            <TextField {...form.field('zipCode')} label="Postleitzahl" autoComplete="postal-code" inputMode="numeric" />
            <TextField {...form.field('location')} label="Ort" autoComplete="address-level2" />
          </div>
        </>
      )}
      {form.failure != null && <ErrorNotice error={form.failure} />}
      <button className="button" aria-busy={form.isSending}>
        Zahlungspflichtig buchen
      </button>
    </form>
  );
}

function GiveUp(props: Props): ReactNode {
  const { tenantId, id, standing } = props;
  const [isAsking, setAsking] = useState(false);
  const { mutate, isPending, error } = useMutation({
    mutationFn() {
      const input = { params: { tenantId, id }, body: { orderKey: readOrder(id)?.orderKey } };
      return applyChange(props, api('POST /api/{tenantId}/payments/holds/{id}/give-up', input));
    },
  });
  return (
    <section className="card stack" aria-labelledby="give-up">
      <h2 id="give-up">Doch nicht buchen?</h2>
      <p>
        {standing.dates > 1 ? `Alle ${standing.dates} Termine werden` : 'Ihre Auswahl wird'} sofort wieder frei. Es
        entstehen keine Kosten.
      </p>
      {error && <ErrorNotice error={error} />}
      <div className="row">
        <button type="button" className="button" onClick={() => setAsking(!isAsking)}>
          {isAsking ? 'Reservierung behalten' : 'Reservierung aufgeben'}
        </button>
        {isAsking && (
          <button type="button" className="button danger" aria-busy={isPending} onClick={() => isPending || mutate()}>
            Ja, aufgeben
          </button>
        )}
      </div>
    </section>
  );
}

/** What the booker of a held order can do besides paying online. Someone who has only its number gets neither. */
export function HoldChoices(props: Props): ReactNode {
  const { tenantId, id, standing } = props;
  const isOffered = standing.holdUntil !== null && (standing.isOwn || readOrder(id) !== null);
  const { data } = useQuery({
    queryKey: ['ways-to-pay', tenantId],
    queryFn: () => api('GET /api/tenants/{tenantId}/payment-apps', { params: { tenantId } }),
    enabled: isOffered,
  });
  if (!isOffered) return null;
  const apps = (data?.length === 0 ? [ON_SITE] : (data ?? [])).filter((app) => !isOnlineProvider(app.id));
  return (
    <>
      {apps.length > 0 && <OtherWay {...props} apps={apps} />}
      <GiveUp {...props} />
    </>
  );
}
