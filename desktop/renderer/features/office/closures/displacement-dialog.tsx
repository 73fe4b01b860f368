import { Callout } from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { SavedBooking } from '#common/api/booking/bookings.ts';
import { DisplacementInput } from '#common/api/office/displacements.ts';
import { formatDate } from '#common/domain/format.ts';
import { Problem, problemOf } from '#common/errors.ts';
import type { DisplacementRequest } from '#desktop/renderer/features/booking/bookings/slots.ts';
import {
  client,
  Empty,
  FormDialog,
  Loading,
  refresh,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { HitList, Summary, useChoices } from './hit-list.tsx';

const Reason = Type.Pick(DisplacementInput, ['reason']);

const isStale = (error: unknown): boolean => error !== null && problemOf(error).code === 'entity.stale';

export function DisplacementDialog({
  onSaved,
  onStale,
  onClose,
  ...request
}: DisplacementRequest & { onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(Reason, { values: { reason: '' } });
  const [choices, choose] = useChoices();
  // The preview names the dates of a series that cannot be had, so confirming it accepts them.
  const rule = request.booking.recurringBooking;
  const booking = { ...request.booking, recurringBooking: rule && { ...rule, isAvailableOnly: true } };
  const displacing = useApiMutation('POST /api/{tenantId}/displacements', { failure: false });

  /** After a lost answer the booking may stand. A new preview would then offer to displace that very booking. */
  async function findArrived(): Promise<SavedBooking | undefined> {
    if (!displacing.isError) return undefined;
    const arrived = await client.recall('POST /api/{tenantId}/displacements', { params });
    if (arrived) void refresh('/api/');
    return arrived?.answer.booking;
  }

  // Not under its route's key, which live updates reload: what the clerk has read must not change unnoticed.
  const preview = useQuery({
    queryKey: ['displacement preview', params, booking, choices],
    async queryFn({ signal }) {
      const arrived = await findArrived();
      if (!arrived)
        return client('POST /api/{tenantId}/displacements/preview', { params, body: { booking, choices }, signal });
      onSaved(arrived);
      onClose();
      return null;
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });

  async function displace({ reason }: { reason: string }): Promise<void> {
    const arrived = await findArrived();
    if (arrived) return onSaved(arrived);
    if (isStale(preview.error)) return onStale();
    if (preview.isFetching) {
      const detail = 'Bitte prüfen Sie die Vorschau und bestätigen Sie noch einmal.';
      throw new Problem('displacement.stale', { title: 'Die Vorschau wurde noch geladen', detail });
    }
    try {
      const body = { booking, choices, reason, fingerprint: preview.data?.fingerprint };
      onSaved((await displacing.mutateAsync({ params, body })).booking);
    } catch (error) {
      if (isStale(error)) return onStale();
      if (problemOf(error).code === 'displacement.stale') await preview.refetch();
      throw error;
    }
  }

  function content(): ReactNode {
    if (preview.error) {
      return (
        <Callout compact intent="danger" role="alert">
          {problemOf(preview.error).detail}
        </Callout>
      );
    }
    if (!preview.data) return <Loading />;
    const { hits, lostDays } = preview.data;
    return (
      <>
        {lostDays.length > 0 && (
          <Callout compact intent="warning">
            Eine Sperrung, eine Veranstaltung oder Vergangenes lässt sich nicht verdrängen. Diese Termine werden nicht
            gebucht: {lostDays.map(formatDate).join(', ')}.
          </Callout>
        )}
        {hits.length > 0 ? (
          <HitList hits={hits} pending={preview.isFetching ? choices : null} onChoose={choose} />
        ) : (
          <Empty icon="tick-circle" title="Niemand wird verdrängt" description="Es ist keine Buchung im Weg." />
        )}
      </>
    );
  }

  return (
    <FormDialog
      title="Andere Buchungen verdrängen"
      className="closure-dialog displacement-dialog"
      submitText="Verdrängen und speichern"
      intent="danger"
      footer={preview.data && <Summary preview={preview.data} />}
      {...{ form, onClose }}
      onSubmit={displace}
    >
      <TextField
        name="reason"
        placeholder="Etwa: Punktspiel der Handballer"
        hint="Steht in der E-Mail an die Betroffenen. Was entfällt, kostet sie nichts."
      />
      {content()}
    </FormDialog>
  );
}
