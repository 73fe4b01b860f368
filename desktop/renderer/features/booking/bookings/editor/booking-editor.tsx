import { Button } from '@blueprintjs/core';
import { useState, type ComponentType, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { BookingInput, type Booking, type SavedBooking } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { formatEuros } from '#common/domain/format.ts';
import { missingAddressFields, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { NAME_MISSING } from '#common/domain/names.ts';
import { problemOf } from '#common/errors.ts';
import { ArrivedEarlier } from '#common/tries.ts';
import {
  Chip,
  client,
  FormDialog,
  Loaded,
  Modal,
  openSlotDialog,
  toast,
  useApi,
  useCapability,
  useApiMutation,
  useIsUnanswered,
  usePermissions,
  useSchemaForm,
  useSlot,
  useTenantId,
  type Placed,
} from '#desktop/renderer/kit.ts';
import type { EditorRequest } from '../dialogs.tsx';
import { displacementDialog, editorSections, type EditorSectionProps } from '../slots.ts';
import { UnprovedNotice } from '../unproved.tsx';
import { useAddressRequirement } from './address-fields.tsx';
import { ContactSection } from './contact-section.tsx';
import { passesOnPaid } from './customer-field.tsx';
import { ItemsSection } from './items-section.tsx';
import { mergeWithColleague, type Difference } from './merge.ts';
import { PriceChoice, PriceSection } from './price-section.tsx';
import { reportSave } from './report.ts';
import { StaleNotice } from './stale-notice.tsx';
import { StateSection } from './state-section.tsx';
import { TimeSection } from './time-section.tsx';
import { meetsBookings, useQuote } from './use-quote.ts';
import { useSeriesAnswersOffer } from './use-series-answers-offer.ts';
import { useSeriesMailOffer } from './use-series-mail-offer.ts';
import { bodyOf, isPrice, valuesOf } from './values.ts';
import '../bookings.css';

type Props = EditorRequest & { onClose: () => void };

const ownSections: Placed<ComponentType<EditorSectionProps>>[] = [
  [10, ItemsSection],
  [20, TimeSection],
  [40, PriceChoice],
  [50, ContactSection],
  [60, PriceSection],
  [70, StateSection],
];

const titleOf = ({ booking, isSeries }: Props): string =>
  booking ? `Buchung ${booking.id} bearbeiten` : `${isSeries ? 'Serie' : 'Buchung'} erstellen`;

export function BookingEditor(props: Props): ReactNode {
  const sections = useSlot(editorSections, ownSections);
  const bookables = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  if (bookables.data) return <EditorForm {...props} sections={sections} bookables={bookables.data} />;
  return (
    bookables.isError && (
      <Modal title={titleOf(props)} size="large" onClose={props.onClose}>
        <Loaded source={bookables}>{() => null}</Loaded>
      </Modal>
    )
  );
}

function EditorForm(
  props: Props & { bookables: Bookable[]; sections: ComponentType<EditorSectionProps>[] },
): ReactNode {
  const { bookables, sections, preset, isSeries, onSaved, onClose } = props;
  const params = { tenantId: useTenantId() };
  const mayRelease = usePermissions().may('manageBookings', 'update');
  /** The booking that the form's changes are changes to. */
  const [stored, setStored] = useState(props.booking);
  const [overtaken, setOvertaken] = useState<{ differences: Difference[]; isOwn: boolean }>();

  // A tenant that lets nothing but one room need not choose it.
  const isOnlyOffer = !useCapability('resources') && bookables.length === 1;
  const bookableItems = isOnlyOffer ? bookables.map(({ id }) => ({ bookableId: id, amount: 1 })) : [];
  const blank: BookingInput = { bookableItems, priceEur: null, ...(mayRelease && { isCommitted: true }) };
  const form = useSchemaForm(BookingInput, {
    values: { ...(props.booking ? valuesOf(props.booking) : blank), ...preset },
    check: (values): Record<string, string | false> => ({
      name: !values.name?.trim() && !values.company?.trim() && NAME_MISSING,
      movesPayments:
        passesOnPaid(stored, values.customerId) &&
        values.movesPayments == null &&
        'Bitte wählen Sie, was mit dem gezahlten Geld geschieht.',
      // A stored booking that lacks the address can still be edited; its invoice waits for it.
      ...Object.fromEntries(
        missingAddressFields(values).map((field) => [field, needsAddress && !stored && POSTAL_ADDRESS_NEEDED]),
      ),
    }),
  });
  const saving = useApiMutation('PUT /api/{tenantId}/bookings', { failure: false });
  const isUnanswered = useIsUnanswered(saving, useWatch({ control: form.control }));
  const quote = useQuote(form.control, stored, isUnanswered || saving.isSuccess);
  const ownPrice = useWatch({ control: form.control, name: 'priceEur' });
  const priceEur = isPrice(ownPrice) ? ownPrice : quote.booking?.priceEur;
  const series = quote.booking?.series;
  const total = isPrice(ownPrice)
    ? toEuros(toCents(ownPrice) * (series?.dates.length ?? 1))
    : (series ?? quote.booking)?.priceEur;
  const needsAddress = useAddressRequirement(form.control, stored, total);
  const offerSeriesMail = useSeriesMailOffer();
  const offerSeriesAnswers = useSeriesAnswersOffer();

  async function catchUpWith(base: Booking, isOwn = false): Promise<void> {
    const theirs = await client('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id: base.id } });
    const merged = mergeWithColleague(base, theirs, form.getValues(), bookables);
    form.reset(merged.values, { keepDefaultValues: true });
    setStored(theirs);
    setOvertaken({ differences: merged.differences, isOwn });
  }

  function finish(saved: SavedBooking, values: BookingInput): void {
    reportSave(saved, values, stored);
    onSaved?.(saved);
    if (stored)
      offerSeriesMail(stored, saved)
        .then(() => offerSeriesAnswers(stored, saved))
        .catch(toast.problem);
  }

  const displace = (values: BookingInput): void =>
    openSlotDialog(displacementDialog, {
      booking: bodyOf(values, stored),
      onSaved(saved) {
        finish(saved, values);
        onClose();
      },
      onStale: async () => stored && catchUpWith(stored),
    });

  /** A total that has just been refused is not asked for again: the refusal has named the right one. */
  function findExpectedTotal(): number | undefined {
    const sent = saving.variables?.body.expectedPriceEur;
    if (isUnanswered) return sent;
    const wasRefused = saving.isError && problemOf(saving.error).code === 'checkout.priceChanged' && sent === total;
    return quote.isCurrent && !wasRefused ? total : undefined;
  }

  async function save(values: BookingInput): Promise<void> {
    const body = { ...bodyOf(values, stored), expectedPriceEur: findExpectedTotal() };
    try {
      finish(await saving.mutateAsync({ params, body }), values);
    } catch (error) {
      if (stored && problemOf(error).code === 'entity.stale')
        await catchUpWith(stored, error instanceof ArrivedEarlier);
      throw error;
    }
  }

  const depositEur = quote.booking?.depositEur ?? 0;
  const footer = (
    <>
      <output className="row">
        {total !== undefined && <strong>Gesamt: {formatEuros(total)}</strong>}
        {depositEur > 0 && (
          <span className="muted">
            dazu {formatEuros(depositEur)} Kaution{series && ' je Termin'}
          </span>
        )}
        {quote.problem?.code === 'booking.conflict' && <Chip tone="danger">{quote.problem.title}</Chip>}
      </output>
      {mayRelease && meetsBookings(quote) && (
        <Button icon="swap-horizontal" text="Andere verdrängen …" onClick={() => void form.submit(displace)} />
      )}
    </>
  );

  return (
    <FormDialog
      title={titleOf(props)}
      size="large"
      className="booking-editor"
      {...{ form, footer, onClose }}
      onSubmit={save}
    >
      {overtaken && <StaleNotice key={stored?.version} {...overtaken} />}
      {stored && <UnprovedNotice booking={stored} />}
      {sections.map((Section, index) => (
        <Section key={index} {...{ stored, bookables, quote, priceEur, needsAddress, isSeries }} />
      ))}
    </FormDialog>
  );
}
