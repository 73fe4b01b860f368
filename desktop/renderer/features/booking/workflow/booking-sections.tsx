/** The workflow in a booking's form and details. */

import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Booking, BookingInput } from '#common/api/booking/bookings.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { ARCHIVE } from '#common/domain/workflow.ts';
import { DetailsSection, Facts, SelectField, usePermissions } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../bookings/slots.ts';
import { useActiveWorkflow } from '../bookings/use-workflow.ts';
import { describeActions } from './board.ts';

export function WorkflowPicker({ stored }: EditorSectionProps): ReactNode {
  const workflow = useActiveWorkflow();
  const { may } = usePermissions();
  const chosenId = useWatch<BookingInput, 'workflowStateId'>({ name: 'workflowStateId' });
  if (!workflow) return null;
  const usual = stored ? undefined : workflow.states.find(({ id }) => id === workflow.defaultState);
  const entered = workflow.states.find(({ id }) => id === (chosenId ?? usual?.id) && id !== stored?.workflowStateId);
  const actions = entered && describeActions(entered);
  return (
    <SelectField
      name="workflowStateId"
      emptyLabel={usual ? `Standard (${usual.name})` : 'Backlog'}
      options={[
        ...workflow.states.map(({ id, name }) => ({ value: id, label: name })),
        { value: ARCHIVE, label: 'Archiv' },
      ]}
      disabled={!stored && !may('manageBookings', 'update')}
      hint={
        actions ? `Beim Speichern läuft: ${actions}.` : 'Die Aktionen eines neu gewählten Status laufen beim Speichern.'
      }
    />
  );
}

export function WorkflowSection({ booking: { workflowStatus } }: { booking: Booking }): ReactNode {
  const workflow = useActiveWorkflow();
  if (!workflow || !workflowStatus) return null;
  return (
    <DetailsSection title="Workflow">
      <Facts
        facts={[
          ['Status', workflowStatus.name],
          ['Seit', formatDateTime(workflowStatus.added)],
        ]}
      />
    </DetailsSection>
  );
}
