import type { ReactNode } from 'react';
import { SettingAside } from '#common/api/accounting/bank-statements.ts';
import { formatCount } from '#common/domain/format.ts';
import {
  FormDialog,
  openDialog,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

function SetAsideDialog({
  ids,
  onDone,
  onClose,
}: {
  ids: string[];
  onDone: () => void;
  onClose: () => void;
}): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(SettingAside, { values: { ids, reason: '' } });
  const what = formatCount(ids.length, 'Umsatz', 'Umsätze');
  const setAside = useApiMutation('POST /api/{tenantId}/bank-entries/set-aside', {
    success: `${what} beiseitegelegt`,
    failure: false,
  });
  return (
    <FormDialog
      title={`${what} beiseitelegen`}
      size="small"
      submitText="Beiseitelegen"
      form={form}
      onClose={onClose}
      onSubmit={(body) => setAside.mutateAsync({ params, body }).then(onDone)}
    >
      <TextField name="reason" placeholder="etwa: Kontoführung, oder gehört zum Bauamt" />
      <span className="muted">Es wird nichts gebucht. Unter „beiseitegelegt“ lässt sich ein Umsatz wieder öffnen.</span>
    </FormDialog>
  );
}

export const openSettingAside = (ids: string[], onDone: () => void): void =>
  openDialog((onClose) => <SetAsideDialog {...{ ids, onDone, onClose }} />);
