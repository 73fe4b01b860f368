import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useEffect, useState, type ReactNode } from 'react';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { missingAddressFields, needsPostalAddress } from '#common/domain/invoice-address.ts';
import { toCents } from '#common/domain/money.ts';
import { paymentProviderLabels } from '#common/domain/payment-methods.ts';
import { requiredContactFields } from '#common/domain/required-fields.ts';
import { problemOf } from '#common/errors.ts';
import { useControlledForm } from '#portal/components/form.tsx';
import { PageHeading, Section } from '#portal/components/page.tsx';
import { GroupClaim } from '../fees/group-claim.tsx';
import { useFees } from '../fees/use-fees.ts';
import { basketOf, needsPeriod, periodOf, readAmounts, writeAmounts, type Selection } from '../offers/basket.ts';
import { useHasMail, useTenant } from '../offers/queries.ts';
import { HeldOrderNotice } from '../orders/held-order-notice.tsx';
import { useKeptTerm } from '../orders/kept.ts';
import { waitingEntryQuery } from '../orders/waiting-entry.ts';
import { RecurrenceSection } from '../series/recurrence-section.tsx';
import { useRecurrence } from '../series/use-recurrence.ts';
import { AddOnSection } from './add-on-section.tsx';
import { AgreementSection, agreementsOf } from './agreement-section.tsx';
import { BackLink } from './back-link.tsx';
import { checkOrder, unansweredTryFor } from './check-order.ts';
import { ContactSection, useContact } from './contact-section.tsx';
import { CouponField } from './coupon-field.tsx';
import { OrderSummary, RunningTotal } from './order-summary.tsx';
import { PartySection } from './party-section.tsx';
import { PaymentSection } from './payment-section.tsx';
import { refreshTerms } from './queries.ts';
import { QuestionSection } from './question-section.tsx';
import { SelectionSection } from './selection-section.tsx';
import { Steps } from './steps.tsx';
import { useAnswers } from './use-answers.ts';
import { useQuoteWithCoupon } from './use-coupon.ts';
import { ANOTHER_COMPANY, useParty } from './use-party.ts';
import { usePlaceOrder } from './use-place-order.ts';

interface Props {
  offer: Offer;
  addOns: Offer[];
  paymentApps: PaymentApp[];
}

const ON_SITE: PaymentApp = { id: 'onSite', title: paymentProviderLabels.onSite };

export function CheckoutForm({ offer, addOns, paymentApps }: Props): ReactNode {
  const selection = useSearch({ from: '/checkout' });
  const navigate = useNavigate({ from: '/checkout' });
  const select = (change: Selection): void =>
    void navigate({ search: (current: object) => ({ ...current, ...change }), replace: true, resetScroll: false });
  const asked = readAmounts(selection.extras);
  const extras = Object.fromEntries(addOns.map(({ id }) => [id, asked[id] ?? 0]));
  const [accepted, setAccepted] = useState<string[]>([]);
  const [contact, setContact] = useContact();
  const party = useParty(offer, contact.company);
  const [chosenWay = paymentApps[0]?.id, setPaymentProvider] = useKeptTerm(offer.id, 'paymentProvider');
  const fallback = party.customer?.isBilledCollectively ? { ...ON_SITE, title: billingLabels.collective } : ON_SITE;
  // A way that is no longer offered is not replaced unasked.
  const way = paymentApps.length === 0 ? fallback : paymentApps.find(({ id }) => id === chosenWay);
  const paymentProvider = way?.id;

  const { amount = 1, waiting: waitingListToken } = selection;
  const { data: entry } = useQuery(waitingEntryQuery(offer.tenantId, waitingListToken));
  const basket = basketOf(offer, amount, extras);
  const items = [offer, ...addOns].filter(({ id }) => basket.some(({ bookableId }) => bookableId === id));
  // Stock has no time of its own, but an add-on to it may.
  const timed = items.find(needsPeriod) ?? offer;
  const period = periodOf(timed, selection);
  const recurrence = useRecurrence(offer.id, items, waitingListToken ? null : period);
  // A series is priced with its conflicts accepted, so that the answer lists them date by date.
  const series = recurrence?.rule && {
    recurringBooking: { ...recurrence.rule, team: undefined, isAvailableOnly: true },
  };
  const isChosen = (period || !needsPeriod(timed)) && !recurrence?.endFault;
  const fees = useFees(offer, period?.timeBegin, party.customerId ?? 'self');
  // A fee group belongs to a customer, and another company is another customer.
  const company = fees.ownGroup ? (party.company ?? contact.company) : undefined;
  const payer = { customerId: party.customerId, company, feeGroupId: fees.claimedId };
  const choice: Checkout | null = isChosen
    ? { bookableItems: basket, ...period, ...series, ...payer, waitingListToken }
    : null;
  const { quote, coupon } = useQuoteWithCoupon(offer, choice);
  const unanswered = unansweredTryFor(choice, quote);
  useEffect(() => {
    if (quote.error && problemOf(quote.error).code === 'request.invalid') void refreshTerms();
  }, [quote.error]);

  const isRequest = fees.claimedId !== undefined || items.some((item) => !item.autoCommitBooking);
  const agreements = agreementsOf(items);
  const answering = useAnswers(offer, items);
  const priceEur = (quote.booking?.series ?? quote.booking)?.priceEur;
  const needsInvoiceAddress =
    paymentProvider === 'invoice' && needsPostalAddress(toCents(priceEur ?? 0)) && !party.customer?.hasBillingAddress;
  const requiredByOffers = requiredContactFields(items);
  const required = [
    ...requiredByOffers,
    ...(party.value === ANOTHER_COMPANY ? (['company'] as const) : []),
    ...(needsInvoiceAddress ? missingAddressFields({}) : []),
  ];
  const hasMail = useHasMail(offer.tenantId);
  const takesCoupons = useTenant(offer.tenantId)?.takesCoupons ?? true;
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
            party,
            contact: values,
            required,
            answering,
            agreements,
            accepted,
            paymentProvider,
          }),
    send: placeOrder,
  });

  return (
    <form className="container page checkout" noValidate onSubmit={form.submit}>
      <div className="checkout-head stack-small">
        <BackLink {...{ offer, amount, period, extras, waitingListToken }} />
        <div className="row apart">
          <PageHeading title="Buchung abschließen" />
          <Steps current="Angaben" />
        </div>
      </div>
      <div className="stack">
        <HeldOrderNotice offerIds={items.map(({ id }) => id)} />
        <SelectionSection
          {...{ offer, timed, basket, amount, period, quote, entry }}
          mayBeOwn={unanswered !== null}
          error={form.errors.choice}
          onChange={select}
        />
        <AddOnSection
          {...{ offer, addOns, basket, period }}
          held={entry?.amount ?? 0}
          onChange={(id, count) => select({ extras: writeAmounts({ ...extras, [id]: count }) })}
        />
        {recurrence && (
          <RecurrenceSection
            asksForTeam={Boolean(party.company)}
            tenantId={offer.tenantId}
            {...{ recurrence, quote }}
            error={form.errors.isAvailableOnly}
          />
        )}
        <PartySection party={party} needsCompany={requiredByOffers.includes('company')} error={form.errors.party} />
        {fees.claimableGroups.length > 0 && (
          <Section title="Ihr Tarif">
            <GroupClaim fees={fees} />
          </Section>
        )}
        <ContactSection
          {...{ form, required, needsInvoiceAddress, hasMail }}
          asksCompany={party.clubs.length === 0 || party.value === ANOTHER_COMPANY}
        />
        <QuestionSection answering={answering} errors={form.errors} />
        {priceEur !== 0 && (
          <PaymentSection
            apps={paymentApps}
            hasMail={hasMail}
            isBilledCollectively={party.customer?.isBilledCollectively ?? false}
            value={paymentProvider}
            isRequest={isRequest}
            onChange={setPaymentProvider}
          />
        )}
        <AgreementSection {...{ agreements, accepted }} errors={form.errors} onChange={setAccepted} />
        <RunningTotal quote={quote} />
      </div>
      <OrderSummary
        {...{ offer, quote, form, unanswered, party, way }}
        hasChoice={choice !== null}
        isRequest={isRequest}
      >
        {(coupon.typed || (takesCoupons && Boolean(quote.booking?.priceEur))) && (
          <CouponField coupon={coupon} error={form.errors.couponCode} />
        )}
      </OrderSummary>
    </form>
  );
}
