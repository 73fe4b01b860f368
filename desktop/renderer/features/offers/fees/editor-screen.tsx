import { Button, Callout } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { omit } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFieldArray, useWatch } from 'react-hook-form';
import * as Type from 'typebox';
import type { Static } from 'typebox';
import { FeeScheduleFields, FeeScheduleInput, type FeeComponent, type FeeSchedule } from '#common/api/offers/fees.ts';
import { newFeeComponent } from '#common/domain/fee-rates.ts';
import { findScheduleErrors } from '#common/domain/fee-rules.ts';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import {
  DateField,
  FieldRow,
  Form,
  FormSummary,
  Loaded,
  NumberField,
  Page,
  SubmitButton,
  TextField,
  useActions,
  useApi,
  useApiMutation,
  useNewest,
  usePathParam,
  usePermissions,
  useSchemaForm,
  useTenantId,
  useToday,
  useUnsavedGuard,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { Calculator, useCalculation } from './calculator.tsx';
import { ComponentSection } from './component-section.tsx';
import { OffersField } from './offers-field.tsx';
import { schedulePath, SCHEDULES_PATH } from './paths.ts';
import { useScheduleActions } from './schedule-actions.tsx';
import { ScheduleState } from './schedule-state.tsx';
import './fees.css';

const Values = Type.Object({ ...FeeScheduleInput.properties, ...FeeScheduleFields.properties });
type Values = Static<typeof Values>;

const View = Type.Object({ copy: Type.String() });

/** The rules speak of a list of rates. The clerk sees a table, in which the missing rate is the last cell. */
function findFaults(values: Values): Record<string, string> {
  const errors = findScheduleErrors(values);
  for (const [index, { rates }] of values.components.entries()) {
    const path = `components.${index}.rates`;
    if (errors[path])
      errors[path] = 'Bitte füllen Sie das letzte Feld der Tabelle aus, damit jede Buchung einen Preis hat.';
    if (rates.length === 0) errors[path] = 'Bitte tragen Sie einen Preis in die Tabelle ein.';
  }
  return errors;
}

function Components({ usedRates }: { usedRates: number[][] }): ReactNode {
  const { fields, append, move, remove } = useFieldArray<Values, 'components', 'key'>({
    name: 'components',
    keyName: 'key',
  });
  const add = (component: FeeComponent) => (): void => append(component, { shouldFocus: false });
  return (
    <>
      {fields.map(({ key }, index) => (
        <ComponentSection
          key={key}
          index={index}
          usedRates={usedRates[index] ?? []}
          actions={[
            index > 0 && { label: 'Nach oben', icon: 'arrow-up', run: () => move(index, index - 1) },
            fields.length > 1 && {
              label: 'Bestandteil entfernen',
              icon: 'trash',
              intent: 'danger',
              run: () => remove(index),
            },
          ]}
        />
      ))}
      {!useFormStatus().isReadOnly && (
        <div className="row">
          <Button icon="plus" text="Weiterer Bestandteil" onClick={add(newFeeComponent('', 'booking', []))} />
          <Button
            icon="plus"
            text="Kaution"
            onClick={add({ ...newFeeComponent('Kaution', 'booking', []), isDeposit: true })}
          />
          <Button
            icon="plus"
            text="Verbrauch"
            onClick={add({ ...newFeeComponent('Strom', 'reading', []), readingUnit: 'kWh' })}
          />
        </div>
      )}
    </>
  );
}

function CancellationFees(): ReactNode {
  const { fields, append, remove } = useFieldArray({ name: 'cancellationFees' });
  const { isReadOnly } = useFormStatus();
  return (
    <section className="panel stack" aria-label="Rücktritt">
      <div>
        <h2>Rücktritt</h2>
        <div className="muted">
          {fields.length > 0
            ? 'Storniert der Kunde, zahlt er diesen Anteil des Entgelts.'
            : 'Ohne Stornogebühr kostet ein Rücktritt nichts.'}
        </div>
      </div>
      {fields.map(({ id }, index) => (
        <div key={id} className="row fee-withdrawal">
          Ab
          <NumberField isLabelHidden name={`cancellationFees.${index}.daysBefore`} />
          Tagen vor Beginn
          <NumberField isLabelHidden name={`cancellationFees.${index}.percent`} unit="%" />
          {!isReadOnly && (
            <Button
              variant="minimal"
              icon="trash"
              aria-label={`Stornogebühr ${index + 1} löschen`}
              onClick={() => remove(index)}
            />
          )}
        </div>
      ))}
      {!isReadOnly && (
        <div>
          <Button
            icon="plus"
            text="Stornogebühr"
            onClick={() => append({ daysBefore: null, percent: null }, { shouldFocus: false })}
          />
        </div>
      )}
    </section>
  );
}

function Editor({ first, stored }: { first: Values; stored?: FeeSchedule }): ReactNode {
  const params = { tenantId: useTenantId() };
  const [navigate, listActions] = [useNavigate(), useScheduleActions()];
  const isReadOnly = !usePermissions().may('manageBookables', 'update');
  const form = useSchemaForm(Values, { values: first, check: findFaults, isReadOnly });
  useNewest<Values>(form, first);
  useUnsavedGuard(form.hasChanges);
  const values = useWatch({ control: form.control }) as Values;
  const calculation = useCalculation(values);
  const saving = useApiMutation('PUT /api/{tenantId}/fee-schedules', {
    success: 'Entgeltordnung gespeichert',
    failure: false,
  });
  const { isDirty } = form.formState;

  async function save(body: Values): Promise<void> {
    const saved = await saving.mutateAsync({ params, body });
    form.reset(saved);
    if (!stored) await navigate({ href: schedulePath(saved.id), replace: true });
  }

  useActions([
    !isReadOnly && { label: 'Speichern', icon: 'floppy-disk', shortcut: 'mod+s', run: () => form.submit(save) },
  ]);
  const actions =
    stored &&
    listActions(stored).map((action) => (isDirty ? { ...action, disabled: 'Bitte speichern Sie zuerst.' } : action));

  return (
    <Page
      title={stored?.name}
      back={SCHEDULES_PATH}
      tools={stored && <ScheduleState schedule={stored} />}
      actions={actions}
    >
      <div className="fee-editor">
        <Form form={form} onSubmit={save} className="fill">
          <div className="fee-statute stack">
            {stored && !stored.isDraft && !isReadOnly && (
              <Callout compact intent="primary">
                Eine Änderung gilt sofort für neue Buchungen; bestehende behalten ihren Preis. Für Preise ab einem
                späteren Tag wählen Sie „Neue Fassung“.
              </Callout>
            )}
            <section className="panel stack" aria-label="Geltung">
              <FieldRow>
                <TextField name="name" placeholder="etwa Entgeltordnung Bürgerhaus" />
                <DateField name="validFrom" hint="Es zählt der erste Tag einer Buchung." />
              </FieldRow>
              <OffersField firstIds={first.bookableIds} />
            </section>
            <Components usedRates={calculation.usedRates} />
            <CancellationFees />
          </div>
          <div className="modal-footer">
            <FormSummary />
            <span className="grow muted">{isDirty && 'Nicht gespeicherte Änderungen'}</span>
            <SubmitButton text={values.isDraft ? 'Entwurf speichern' : 'Speichern'} />
          </div>
        </Form>
        <Calculator {...{ calculation, values }} />
      </div>
    </Page>
  );
}

function Stored({ id, children }: { id: string; children: (schedule: FeeSchedule) => ReactNode }): ReactNode {
  const schedule = useApi('GET /api/{tenantId}/fee-schedules/{id}', { params: { tenantId: useTenantId(), id } });
  if (schedule.data) return children(schedule.data);
  return (
    <Page back={SCHEDULES_PATH}>
      <Loaded source={schedule}>{children}</Loaded>
    </Page>
  );
}

export function ScheduleScreen(): ReactNode {
  return (
    <Stored id={usePathParam('id')}>{(stored) => <Editor key={stored.id} first={stored} stored={stored} />}</Stored>
  );
}

/** A new version is a draft that copies its predecessor and begins with the next year. */
function copySchedule(schedule: FeeSchedule, today: string): Values {
  const year = Number((schedule.validFrom > today ? schedule.validFrom : today).slice(0, 4)) + 1;
  const name = `${schedule.name.replace(/ \d{4}$/, '')} ${year}`;
  return { ...omit(schedule, ['id', 'version']), name, validFrom: `${year}-01-01`, isDraft: true };
}

export function NewScheduleScreen(): ReactNode {
  const [{ copy }] = useUrlState(View);
  const today = useToday();
  if (copy) return <Stored id={copy}>{(original) => <Editor first={copySchedule(original, today)} />}</Stored>;
  const components = [newFeeComponent('Nutzungsentgelt', 'time', [])];
  return (
    <Editor first={{ name: '', validFrom: today, isDraft: true, bookableIds: [], components, cancellationFees: [] }} />
  );
}
