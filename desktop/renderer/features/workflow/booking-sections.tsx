/** The workflow in a booking's form and details. */

import type { ReactNode } from 'react';
import type { Booking } from '#common/api/bookings.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { ARCHIVE } from '#common/domain/workflow.ts';
import { DetailsSection, Facts, SelectField, usePermissions } from '../../kit.ts';
import type { EditorSectionProps } from '../bookings/editor/section-props.ts';
import { useActiveWorkflow } from './use-workflow.ts';

export function WorkflowPicker({ stored }: EditorSectionProps): ReactNode {
  const workflow = useActiveWorkflow();
  const { may } = usePermissions();
  if (!workflow) return null;
  const usual = stored ? undefined : workflow.states.find(({ id }) => id === workflow.defaultState);
  return (
    <SelectField
      name="workflowStateId"
      emptyLabel={usual ? `Standard (${usual.name})` : 'Backlog'}
      options={[
        ...workflow.states.map(({ id, name }) => ({ value: id, label: name })),
        { value: ARCHIVE, label: 'Archiv' },
      ]}
      disabled={!stored && !may('manageBookings', 'update')}
      hint="Die Aktionen eines neu gewählten Status laufen beim Speichern."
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
