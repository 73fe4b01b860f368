import { useNavigate, useSearch } from '@tanstack/react-router';
import { useEffect, useState, type ReactNode } from 'react';
import type { Offer } from '#common/api/catalogue.ts';
import type { Checkout } from '#common/api/checkout.ts';
import type { PaymentApp } from '#common/api/tenants.ts';
import { requiredContactFields } from '#common/domain/required-fields.ts';
import { problemOf } from '#common/errors.ts';
import { useControlledForm } from '#portal/components/form.tsx';
import { PageHeading } from '#portal/components/page.tsx';
import { RecurrenceSection } from '../series/recurrence-section.tsx';
import { useRecurrence } from '../series/use-recurrence.ts';
import { AddOnSection } from './add-on-section.tsx';
import { AgreementSection, agreementsOf } from './agreement-section.tsx';
import { BackLink } from './back-link.tsx';
import { basketOf, needsPeriod, periodOf, readAmounts, writeAmounts, type Selection } from './basket.ts';
import { checkOrder, unansweredTryFor } from './check-order.ts';
import { ContactSection, useContact } from './contact-section.tsx';
import { CouponField } from './coupon-field.tsx';
import { OrderSummary, RunningTotal } from './order-summary.tsx';
import { PaymentSection } from './payment-section.tsx';
import { refreshTerms } from './queries.ts';
import { SelectionSection } from './selection-section.tsx';
import { Steps } from './steps.tsx';
import { useQuoteWithCoupon } from './use-coupon.ts';
import { usePlaceOrder } from './use-place-order.ts';

interface Props {
  offer: Offer;
  addOns: Offer[];
  paymentApps: PaymentApp[];
}

export function CheckoutForm({ offer, addOns, paymentApps }: Props): ReactNode {
  const selection = useSearch({ from: '/checkout' });
  const navigate = useNavigate({ from: '/checkout' });
  const select = (change: Selection): void =>
    void navigate({ search: (current: object) => ({ ...current, ...change }), replace: true, resetScroll: false });
  const asked = readAmounts(selection.extras);
  const extras = Object.fromEntries(addOns.map(({ id }) => [id, asked[id] ?? 0]));
  const [accepted, setAccepted] = useState<string[]>([]);
  const [paymentProvider, setPaymentProvider] = useState(paymentApps[0]?.id);
  const [contact, setContact] = useContact();

  const { amount = 1 } = selection;
  const basket = basketOf(offer, amount, extras);
  const items = [offer, ...addOns].filter(({ id }) => basket.some(({ bookableId }) => bookableId === id));
  // Stock has no time of its own, but an add-on to it may.
  const timed = items.find(needsPeriod) ?? offer;
  const period = periodOf(timed, selection);
  const recurrence = useRecurrence(offer.id, items, period);
  // A series is priced with its conflicts accepted, so that the answer lists them date by date.
  const series = recurrence?.rule && { recurringBooking: { ...recurrence.rule, isAvailableOnly: true } };
  const isChosen = (period || !needsPeriod(timed)) && !recurrence?.endFault;
  const choice: Checkout | null = isChosen ? { bookableItems: basket, ...period, ...series } : null;
  const { quote, coupon } = useQuoteWithCoupon(offer, choice);
  const unanswered = unansweredTryFor(choice, quote);
  useEffect(() => {
    if (quote.error && problemOf(quote.error).code === 'request.invalid') void refreshTerms();
  }, [quote.error]);

  const isRequest = items.some((item) => !item.autoCommitBooking);
  const agreements = agreementsOf(items);
  const required = requiredContactFields(items);
  const placeOrder = usePlaceOrder(offer.tenantId);
  const form = useControlledForm({
    values: contact,
    onChange: setContact,
    check: (values) =>
      unanswered
        ? { value: unanswered }
        : checkOrder({
            choice,
            recurrence,
            quote,
            coupon,
            contact: values,
            required,
            agreements,
            accepted,
            paymentProvider,
          }),
    send: placeOrder,
  });

  return (
    <form className="container page checkout" noValidate onSubmit={form.submit}>
      <div className="checkout-head stack-small">
        <BackLink {...{ offer, amount, period, extras }} />
        <div className="row apart">
          <PageHeading title="Buchung abschließen" />
          <Steps current="Angaben" />
        </div>
      </div>
      <div className="stack">
        <SelectionSection
          {...{ offer, timed, basket, amount, period, quote }}
          mayBeOwn={unanswered !== null}
          error={form.errors.choice}
          onChange={select}
        />
        <AddOnSection
          {...{ offer, addOns, basket, period }}
          onChange={(id, count) => select({ extras: writeAmounts({ ...extras, [id]: count }) })}
        />
        {recurrence && (
          <RecurrenceSection tenantId={offer.tenantId} {...{ recurrence, quote }} error={form.errors.isAvailableOnly} />
        )}
        <ContactSection form={form} required={required} />
        {(quote.booking?.series ?? quote.booking)?.priceEur !== 0 && (
          <PaymentSection
            apps={paymentApps}
            value={paymentProvider}
            isRequest={isRequest}
            onChange={setPaymentProvider}
          />
        )}
        <AgreementSection {...{ agreements, accepted }} errors={form.errors} onChange={setAccepted} />
        <RunningTotal quote={quote} />
      </div>
      <OrderSummary {...{ offer, quote, form, unanswered }} hasChoice={choice !== null} isRequest={isRequest}>
        {(coupon.typed || Boolean(quote.booking?.priceEur)) && (
          <CouponField coupon={coupon} error={form.errors.couponCode} />
        )}
      </OrderSummary>
    </form>
  );
}
