import { Callout, SegmentedControl } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { ProtocolInput, stageLabels, type Letting, type Stage } from '#common/api/booking/lettings.ts';
import { labelled } from '#common/api/schema.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import {
  Form,
  FormSummary,
  Loaded,
  optionsOf,
  Page,
  SubmitButton,
  TextAreaField,
  useApi,
  useApiMutation,
  useCatchUp,
  usePathParam,
  useSchemaForm,
  useTenantId,
  useUnsavedGuard,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { itemsOf } from '../bookings/booking-columns.tsx';
import { openSheet } from './papers.tsx';
import { ProtocolFields } from './protocol-fields.tsx';
import { locate, useLetting, type LettingProps } from './use-letting.ts';
import './lettings.css';

const View = Type.Object({ stage: labelled('Schritt', stageLabels), back: Type.String({ pattern: '^/admin/' }) });

const readValues = ({ protocol, version }: Letting): ProtocolInput => ({
  ...protocol,
  version,
  stage: 'handover',
});

function ProtocolForm({ booking, letting }: LettingProps): ReactNode {
  const [{ stage: asked, back }] = useUrlState(View);
  const [stage, setStage] = useState<Stage>(asked ?? (letting.timeHandedOver === null ? 'handover' : 'return'));
  const navigate = useNavigate();
  const form = useSchemaForm(ProtocolInput, { values: readValues(letting), isReadOnly: !booking.can.update });
  const saving = useApiMutation('PUT /api/{tenantId}/bookings/{id}/letting/protocol', {
    success: `${stageLabels[stage]} gespeichert`,
    failure: false,
  });
  useCatchUp(form, readValues(letting));
  useUnsavedGuard(form.hasChanges);

  async function save(values: ProtocolInput): Promise<void> {
    form.reset(readValues(await saving.mutateAsync({ params: locate(booking), body: { ...values, stage } })));
    if (back) await navigate({ href: back });
  }

  return (
    <Form form={form} onSubmit={save} className="protocol">
      <div className="protocol-body stack">
        <div>
          <h2>{itemsOf(booking)}</h2>
          <div>{formatPeriod(booking)}</div>
          <div className="muted">{[bookerNameOf(booking), booking.phone, booking.id].filter(Boolean).join(' · ')}</div>
        </div>
        {!booking.can.update && (
          <Callout compact intent="primary">
            Ihre Rolle darf diese Buchung nur lesen. Drucken Sie das Formular aus, oder bitten Sie um das Recht,
            Buchungen zu bearbeiten.
          </Callout>
        )}
        {!booking.isPayed && letting.timeHandedOver === null && (
          <Callout compact intent="warning">
            Die Buchung ist noch nicht bezahlt.
          </Callout>
        )}
        <SegmentedControl
          fill
          aria-label="Schritt"
          options={optionsOf(stageLabels)}
          value={stage}
          onValueChange={(value) => setStage(value as Stage)}
        />
        <ProtocolFields {...{ booking, letting }} isReturn={stage === 'return'} />
        <TextAreaField name="note" />
      </div>
      <div className="protocol-foot stack">
        <FormSummary />
        <SubmitButton fill text={`${stageLabels[stage]} speichern`} />
      </div>
    </Form>
  );
}

/** A caretaker opens this on a phone, so it has no side menu. */
export function ProtocolScreen(): ReactNode {
  const params = { tenantId: useTenantId(), id: usePathParam('id') };
  const [{ back = `/admin/buchungen/${params.id}` }] = useUrlState(View);
  const booking = useApi('GET /api/{tenantId}/bookings/{id}', { params });
  const letting = useLetting(params);
  const print = (): void => booking.data && openSheet(booking.data, 'protocol');
  return (
    <Page back={back} actions={[{ label: 'Drucken', icon: 'print', shortcut: 'mod+p', run: print }]}>
      <Loaded source={booking}>
        {(loaded) => <Loaded source={letting}>{(steps) => <ProtocolForm booking={loaded} letting={steps} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
