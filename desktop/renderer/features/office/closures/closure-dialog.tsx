import { Callout } from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { pick } from 'es-toolkit';
import { useEffect, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { ClosureInput, ClosureQuestion, type Closure } from '#common/api/office/closures.ts';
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
  refresh,
  TextField,
  toast,
  useApiMutation,
  useCapability,
  useDebounced,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useRoomOptions } from '../caretaker/rooms.ts';
import { HitList, Summary, useChoices } from './hit-list.tsx';

interface Props {
  onDone: (closure: Closure) => void;
  onClose: () => void;
}

export function ClosureDialog({ onDone, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(ClosureInput, { values: { bookableIds: [], reason: '' } });
  const rooms = useRoomOptions();
  const { resetField } = form;
  // A tenant that lets nothing but one room need not choose it.
  const onlyRoomId = !useCapability('resources') && rooms.length === 1 ? rooms[0]?.value : undefined;
  useEffect(() => {
    if (onlyRoomId) resetField('bookableIds', { defaultValue: [onlyRoomId] });
  }, [onlyRoomId, resetField]);
  const [choices, choose] = useChoices();
  const values = pick(useWatch({ control: form.control }), ['bookableIds', 'timeBegin', 'timeEnd']);
  const typed = JSON.stringify(checkForm(ClosureQuestion, values).value ?? null);
  const asked = useDebounced(typed);
  const question = JSON.parse(asked) as ClosureQuestion | null;

  const closing = useApiMutation('POST /api/{tenantId}/closures', { success: 'Sperrung eingetragen', failure: false });

  /** After a lost answer the closure may stand. A new preview would then find nobody affected, and invite a second. */
  async function showArrivedClosure(): Promise<boolean> {
    const arrived = closing.isError && (await client.recall('POST /api/{tenantId}/closures', { params }));
    if (!arrived) return false;
    toast.success(
      'Sperrung eingetragen',
      'Ihr voriger Versuch ist doch angekommen. Es gilt, was Sie dabei angegeben haben.',
    );
    onDone(arrived.answer);
    onClose();
    void refresh('/api/');
    return true;
  }

  // Not under its route's key, which live updates reload: what the clerk has read must not change unnoticed.
  const preview = useQuery({
    queryKey: ['closure preview', params, question, choices],
    async queryFn({ signal }) {
      if (!question || (await showArrivedClosure())) return null;
      return client('POST /api/{tenantId}/closures/preview', { params, body: { ...question, choices }, signal });
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const isOutdated = typed !== asked || preview.isFetching;

  async function close(input: ClosureInput): Promise<void> {
    if (await showArrivedClosure()) return;
    if (isOutdated) {
      const detail = 'Bitte prüfen Sie die Vorschau und bestätigen Sie noch einmal.';
      throw new Problem('closure.stale', { title: 'Die Vorschau wurde noch geladen', detail });
    }
    try {
      onDone(
        await closing.mutateAsync({ params, body: { ...input, choices, fingerprint: preview.data?.fingerprint } }),
      );
    } catch (error) {
      if (problemOf(error).code === 'closure.stale') await preview.refetch();
      throw error;
    }
  }

  function content(): ReactNode {
    if (!question)
      return (
        <Empty
          icon="search"
          title="Wer ist betroffen?"
          description="Wählen Sie Räume und Zeitraum. Bis Sie bestätigen, ändert sich nichts."
        />
      );
    if (preview.error) {
      return (
        <Callout compact intent="danger" role="alert">
          {problemOf(preview.error).detail}
        </Callout>
      );
    }
    if (!preview.data) return <Loading />;
    if (preview.data.hits.length === 0)
      return (
        <Empty
          icon="tick-circle"
          title="Niemand ist betroffen"
          description="In diesem Zeitraum steht keine Buchung und keine Veranstaltung bevor."
        />
      );
    return <HitList hits={preview.data.hits} pending={isOutdated ? choices : null} onChoose={choose} />;
  }

  return (
    <FormDialog
      title="Räume sperren"
      className="closure-dialog"
      submitText="Sperren"
      intent="danger"
      footer={question && preview.data && <Summary preview={preview.data} />}
      {...{ form, onClose }}
      onSubmit={close}
    >
      <FieldRow>
        <TextField name="reason" placeholder="Steht in der E-Mail an die Betroffenen" />
        <MultiSelectField name="bookableIds" options={rooms} />
      </FieldRow>
      <FieldRow>
        <InstantField name="timeBegin" isRequired defaultTime="00:00" hint="Ohne Uhrzeit ab Tagesbeginn." />
        <InstantField name="timeEnd" isRequired defaultTime="24:00" hint="Ohne Uhrzeit bis Tagesende." />
      </FieldRow>
      {content()}
    </FormDialog>
  );
}
