import { Callout } from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { pick } from 'es-toolkit';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Audience, MessageInput } from '#common/api/office/messages.ts';
import { formatCount } from '#common/domain/format.ts';
import { leaveOut, listAddresses } from '#common/domain/messages.ts';
import { addDays, localDateOf, wholeDays } from '#common/domain/time.ts';
import { Problem, problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import {
  client,
  Empty,
  FieldRow,
  FormDialog,
  InstantField,
  Loading,
  MultiSelectField,
  SwitchField,
  TextAreaField,
  TextField,
  useApiMutation,
  useDebounced,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';
import { useRoomOptions } from '../caretaker/rooms.ts';
import { Recipients, SampleMail } from './preview.tsx';
import './messages.css';

const USUAL_DAYS = 14;
const PERIOD_NEEDED = 'Bitte geben Sie den Zeitraum an.';

/** Enter in the subject would send a draft to every club, which cannot be taken back. */
function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}

function RoomFields(): ReactNode {
  return (
    <>
      <MultiSelectField name="bookableIds" options={useRoomOptions()} placeholder="Alle Räume" />
      <FieldRow>
        <InstantField name="timeBegin" isRequired defaultTime="00:00" />
        <InstantField name="timeEnd" isRequired defaultTime="24:00" />
      </FieldRow>
    </>
  );
}

export function MessageDialog({ audience, onClose }: { audience: Audience; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const asksRooms = !(audience.bookingIds ?? audience.recurringBookingIds ?? audience.customerIds);
  const today = useToday();
  const timeBegin = audience.timeBegin ?? wholeDays(today).timeBegin;
  const timeEnd = audience.timeEnd ?? wholeDays(addDays(localDateOf(timeBegin), USUAL_DAYS - 1)).timeEnd;
  const form = useSchemaForm(MessageInput, {
    values: {
      ...audience,
      ...(asksRooms && { timeBegin, timeEnd }),
      subject: '',
      text: '',
      listsDates: true,
      exceptMails: [],
    },
    check: (values) => ({
      timeBegin: asksRooms && values.timeBegin == null && PERIOD_NEEDED,
      timeEnd: asksRooms && values.timeEnd == null && PERIOD_NEEDED,
    }),
  });
  const values = useWatch({ control: form.control }) as MessageInput;
  const checked = checkForm(Audience, pick(values, Object.keys(Audience.properties) as (keyof Audience)[])).value;
  const typed = JSON.stringify(checked && (!asksRooms || (checked.timeBegin && checked.timeEnd)) ? checked : null);
  const asked = useDebounced(typed);
  const body = JSON.parse(asked) as Audience | null;
  const [sampleKey, setSampleKey] = useState('');

  // Not under its route's key, which live updates reload: what the clerk has read must not change unnoticed.
  const preview = useQuery({
    queryKey: ['message preview', params, body],
    queryFn: ({ signal }) => body && client('POST /api/{tenantId}/messages/preview', { params, body, signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const sending = useApiMutation('POST /api/{tenantId}/messages', {
    success: ({ mailCount }) => `Die Nachricht geht an ${formatCount(mailCount, 'Empfänger', 'Empfänger')}.`,
    failure: false,
  });

  async function send(input: MessageInput): Promise<void> {
    if (typed !== asked || preview.isFetching) {
      const detail = 'Bitte prüfen Sie die Empfänger und senden Sie dann noch einmal.';
      throw new Problem('message.stale', { title: 'Die Empfänger wurden noch geladen', detail });
    }
    try {
      await sending.mutateAsync({ params, body: { ...input, fingerprint: preview.data?.fingerprint } });
    } catch (error) {
      if (problemOf(error).code === 'message.stale') await preview.refetch();
      throw error;
    }
  }

  const recipients = preview.data?.recipients ?? [];
  const reached = leaveOut(recipients, values.exceptMails);
  const unreachedCount = recipients.filter(({ obstacle }) => obstacle).length;
  const sample = reached.find((one) => listAddresses(one).join() === sampleKey) ?? reached[0];

  function content(): ReactNode {
    if (!body) return <Empty icon="search" title="Wer ist betroffen?" description={PERIOD_NEEDED} />;
    if (preview.error) {
      return (
        <Callout compact intent="danger" role="alert">
          {problemOf(preview.error).detail}
        </Callout>
      );
    }
    if (!preview.data) return <Loading />;
    if (recipients.length === 0)
      return (
        <Empty
          icon="envelope"
          title="Niemand ist betroffen"
          description="Zu dieser Auswahl gibt es keinen Empfänger."
        />
      );
    return (
      <>
        <Recipients
          recipients={recipients}
          exceptMails={values.exceptMails}
          sample={sample}
          onExcept={(mails) => form.setValue('exceptMails', mails, { shouldDirty: true })}
          onShow={(mails) => setSampleKey(mails.join())}
        />
        {sample && <SampleMail message={values} recipient={sample} />}
      </>
    );
  }

  const footer = preview.data && (
    <output>
      {formatCount(reached.length, 'E-Mail', 'E-Mails')}
      {unreachedCount > 0 && ` · ${unreachedCount} nicht erreichbar`}
    </output>
  );
  return (
    <FormDialog
      title={asksRooms ? 'An alle schreiben, die einen Raum nutzen' : 'Nachricht schreiben'}
      className="message-dialog"
      submitText="Senden"
      {...{ form, footer, onClose }}
      onSubmit={send}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- hears the keys of its fields */}
      <div className="message-columns" onKeyDown={ignoreEnter}>
        <div className="stack">
          {asksRooms && <RoomFields />}
          <TextField name="subject" />
          <TextAreaField
            name="text"
            rows={asksRooms ? 9 : 15}
            hint="Anrede und Absender werden ergänzt. Die Betroffenen eines Vereins teilen sich eine E-Mail; sonst sieht niemand andere Empfänger."
          />
          {!audience.customerIds && <SwitchField isCheckbox name="listsDates" />}
        </div>
        <div className="message-preview">{content()}</div>
      </div>
    </FormDialog>
  );
}
