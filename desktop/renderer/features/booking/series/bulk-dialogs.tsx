/** Ending or carrying on a selection of series, each with one preview. */

import { maxBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Static, TObject } from 'typebox';
import {
  SeriesCarrying,
  SeriesEnding,
  type SeriesResults,
  type SeriesSummary,
} from '#common/api/booking/series-desk.ts';
import { defined } from '#common/defined.ts';
import { formatCount } from '#common/domain/format.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { addDays } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import {
  DateField,
  Facts,
  FieldRow,
  FormDialog,
  Modal,
  openDialog,
  SwitchField,
  TextField,
  toast,
  useApi,
  useApiMutation,
  useDebounced,
  useIsUnanswered,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';
import { BulkPreview, type PreviewSource } from './bulk-preview.tsx';
import { describeHolder, describeWeeklyTime } from './summary.tsx';

interface Props {
  series: SeriesSummary[];
  onClose: () => void;
}

type BulkRoute = `POST /api/{tenantId}/recurring-bookings/bulk-${'end' | 'continuation'}`;

const nameSeries = ({ length }: readonly unknown[]): string =>
  length === 1 ? 'Serie' : formatCount(length, 'Serie', 'Serien');

function reportResults(series: SeriesSummary[], seen: SeriesResults, results: SeriesResults, verb: string): void {
  const done = results.series.filter(({ refusal }) => refusal === null);
  const unexpected = results.series.filter(
    ({ refusal }, index) => refusal !== null && seen.series[index]?.refusal === null,
  );
  const message = `${formatCount(done.length, 'Serie wurde', 'Serien wurden')} ${verb}.`;
  if (unexpected.length === 0) return toast.success(message);
  const nameOne = (id: string): string => {
    const one = defined(series.find((other) => other.id === id));
    return `${describeHolder(one)}, ${describeWeeklyTime(one)}`;
  };
  openDialog((onClose) => (
    <Modal title={`Nicht alle Serien wurden ${verb}`} size="large" onClose={onClose}>
      <p>{message} Anders als in der Vorschau sind diese unverändert geblieben:</p>
      <Facts facts={unexpected.map(({ id, refusal }) => [id, `${nameOne(id)}: ${refusal}`])} />
    </Modal>
  ));
}

/** The preview of what is typed, and a way to save exactly what it shows. */
function useBulk<Schema extends TObject>(
  route: BulkRoute,
  schema: Schema,
  { series, values, verb }: { series: SeriesSummary[]; values: object; verb: string },
): { preview: PreviewSource; submit: (body: Static<Schema>) => Promise<void> } {
  const params = { tenantId: useTenantId() };
  const typed = JSON.stringify(checkForm(schema, values).value ?? null);
  const asked = useDebounced(typed);
  const body = JSON.parse(asked) as (SeriesEnding & SeriesCarrying) | null;
  const save = useApiMutation(route, { failure: false });
  // While it is being saved, each stored batch would have the preview worked out again.
  const isUnanswered = useIsUnanswered(save, body);
  const enabled = body !== null && !isUnanswered && !save.isSuccess;
  const source = useApi(
    route,
    { params, query: { simulate: true }, body: body as NonNullable<typeof body> },
    { enabled },
  );
  const preview = typed === 'null' ? null : { ...source, data: typed === asked ? source.data : undefined };

  async function submit(input: Static<Schema>): Promise<void> {
    const seen = preview?.data;
    if (source.error) throw source.error;
    if (!seen) throw new Problem('request.invalid', { detail: 'Bitte warten Sie auf die Vorschau.' });
    if (seen.series.every(({ refusal }) => refusal !== null))
      throw new Problem('request.invalid', { detail: 'Mit diesen Angaben ändert sich keine Serie.' });
    const results = await save.mutateAsync({
      params,
      body: { ...(input as NonNullable<typeof body>), previewId: seen.previewId },
    });
    reportResults(series, seen, results, verb);
  }
  return { preview, submit };
}

export function EndingDialog({ series, onClose }: Props): ReactNode {
  const today = useToday();
  const form = useSchemaForm(SeriesEnding, { values: { ids: series.map(({ id }) => id), lastDay: today, reason: '' } });
  const { ids, lastDay } = useWatch({ control: form.control });
  const route = 'POST /api/{tenantId}/recurring-bookings/bulk-end';
  const { preview, submit } = useBulk(route, SeriesEnding, { series, values: { ids, lastDay }, verb: 'beendet' });
  return (
    <FormDialog
      title={`${nameSeries(series)} beenden`}
      size="large"
      className="series-dialog"
      submitText="Beenden"
      intent="danger"
      {...{ form, onClose }}
      onSubmit={submit}
    >
      <FieldRow>
        <DateField name="lastDay" min={today} hint="Spätere Termine werden ohne Gebühr storniert." />
        <TextField name="reason" hint="Freiwillig. Sie steht in der E-Mail an die Buchenden." />
      </FieldRow>
      <BulkPreview series={series} source={preview} datesLabel="Entfallende Termine" />
    </FormDialog>
  );
}

export function CarryingDialog({ series, onClose }: Props): ReactNode {
  const [proposed] = useState(() => {
    const { repeatUntil: end } = defined(maxBy(series, ({ repeatUntil }) => Date.parse(repeatUntil)));
    return {
      ids: series.map(({ id }) => id),
      repeatFrom: addDays(end, 1),
      repeatUntil: latestEndOf(end),
      isAvailableOnly: true,
    };
  });
  const form = useSchemaForm(SeriesCarrying, { values: proposed });
  const values = useWatch({ control: form.control });
  const route = 'POST /api/{tenantId}/recurring-bookings/bulk-continuation';
  const { preview, submit } = useBulk(route, SeriesCarrying, { series, values, verb: 'fortgeführt' });
  return (
    <FormDialog
      title={`${nameSeries(series)} fortführen`}
      size="large"
      className="series-dialog"
      submitText="Fortführen"
      {...{ form, onClose }}
      onSubmit={submit}
    >
      <div className="muted">
        Jede Serie geht als neue weiter: im selben Rhythmus, zur selben Zeit und zu den dann geltenden Preisen. Jeder
        Verein erhält eine E-Mail.
      </div>
      <FieldRow>
        <DateField name="repeatFrom" />
        <DateField name="repeatUntil" />
      </FieldRow>
      <SwitchField isCheckbox name="isAvailableOnly" label="Belegte Termine auslassen, statt die ganze Serie" />
      <BulkPreview series={series} source={preview} datesLabel="Neue Termine" />
    </FormDialog>
  );
}
