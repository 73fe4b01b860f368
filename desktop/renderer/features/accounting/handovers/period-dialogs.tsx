import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { DayRange } from '#common/api/accounting/documents.ts';
import { PeriodClosing } from '#common/api/accounting/handovers.ts';
import { pathOf } from '#common/client.ts';
import { addDays, firstOfMonth } from '#common/domain/time.ts';
import {
  DateField,
  download,
  FieldRow,
  FormDialog,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';

export function ClosingDialog({ onClose }: { onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(PeriodClosing, { values: { until: addDays(firstOfMonth(useToday()), -1) } });
  const close = useApiMutation('POST /api/{tenantId}/closed-period', {
    success: 'Zeitraum abgeschlossen',
    failure: false,
  });
  return (
    <FormDialog
      title="Zeitraum abschließen"
      size="small"
      submitText="Abschließen"
      intent="danger"
      form={form}
      onClose={onClose}
      onSubmit={(body) => close.mutateAsync({ params, body })}
    >
      <DateField name="until" />
      <Callout compact intent="warning">
        Das lässt sich nicht zurücknehmen. Keine Zahlung kann danach auf einen dieser Tage gebucht werden. Korrekturen
        bleiben möglich und tragen das Datum, an dem sie entstehen.
      </Callout>
    </FormDialog>
  );
}

export function AuditorDialog({ onClose }: { onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const year = useToday().slice(0, 4);
  const form = useSchemaForm(DayRange, { values: { from: `${year}-01-01`, until: `${year}-12-31` } });
  const save = async (query: DayRange): Promise<void> =>
    void download(pathOf('GET /api/{tenantId}/auditor-export', { params, query }), 'Prüferexport.zip');
  return (
    <FormDialog title="Export für die Prüfung" submitText="Exportieren" form={form} onClose={onClose} onSubmit={save}>
      <FieldRow>
        <DateField name="from" />
        <DateField name="until" />
      </FieldRow>
      <span className="muted">
        Eine ZIP-Datei mit dem Journal, allen Belegen und den Übergaben dieses Zeitraums, samt Prüfsummen.
      </span>
    </FormDialog>
  );
}
