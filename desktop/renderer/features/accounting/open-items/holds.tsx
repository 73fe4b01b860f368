import type { ReactNode } from 'react';
import { HoldInput } from '#common/api/accounting/dunning.ts';
import type { DunningHold } from '#common/api/accounting/open-items.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import {
  Chip,
  DateField,
  FormDialog,
  openDialog,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  useToday,
  type Action,
} from '#desktop/renderer/kit.ts';

export const describeHold = ({ reason, until }: DunningHold): string =>
  until ? `${reason} (bis ${formatDate(until)})` : reason;

export function HoldChip({ hold }: { hold: DunningHold }): ReactNode {
  return (
    <span title={describeHold(hold)}>
      <Chip tone="warning">Mahnsperre</Chip>
    </span>
  );
}

function HoldDialog({ itemIds, onClose }: { itemIds: string[]; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(HoldInput, { values: { itemIds, expectsNone: true } });
  const save = useApiMutation('POST /api/{tenantId}/dunning/holds', { success: 'Mahnsperre gesetzt', failure: false });
  return (
    <FormDialog
      title={`Mahnsperre für ${formatCount(itemIds.length, 'Posten', 'Posten')}`}
      submitText="Sperren"
      size="small"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="reason" placeholder="etwa: Widerspruch oder Ratenzahlung" />
      <DateField name="until" min={useToday()} hint="Ohne Datum gilt die Sperre, bis Sie sie aufheben." />
    </FormDialog>
  );
}

/** Answers the action that puts items on hold, or ends the hold that they have. */
export function useHoldAction(): (itemIds: string[], hold: DunningHold | null) => Action {
  const params = { tenantId: useTenantId() };
  const lifting = useApiMutation('POST /api/{tenantId}/dunning/holds/lift', { success: 'Mahnsperre aufgehoben' });
  return (itemIds, hold) =>
    hold
      ? {
          label: 'Mahnsperre aufheben',
          icon: 'play',
          run: () => lifting.mutate({ params, body: { itemIds, expectedReason: hold.reason } }),
        }
      : {
          label: 'Mahnsperre',
          icon: 'pause',
          run: () => openDialog((onClose) => <HoldDialog {...{ itemIds, onClose }} />),
        };
}
