import { randomUUID } from 'node:crypto';
import { omit, uniq } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesOfFacts } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { FeeComponent, FeeSchedule, FeeScheduleFields, FeeScheduleInput } from '#common/api/offers/fees.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { describeCancellationFees, describeRate } from '#common/domain/fee-labels.ts';
import { findScheduleErrors } from '#common/domain/fee-rules.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { fieldProblem } from '#common/errors.ts';
import { getBookable, lockCatalogue, type Catalogue } from '../bookables/catalogue.ts';
import { feeSchedulesTable } from '../fee-tables.ts';
import { renewCatalogue } from '../stamp.ts';
import { findNamesIn, getFeeGroup, getFeeSchedule } from './queries.ts';

/** A component keeps its id through saves and copies, so that a line that staff changed is found again. */
const withIds = (components: readonly FeeComponent[]): FeeComponent[] =>
  components.map((component, index) =>
    component.id && components.findIndex(({ id }) => id === component.id) === index
      ? component
      : { ...component, id: randomUUID() },
  );

function completeFields(stored: FeeSchedule | undefined, input: FeeScheduleInput): FeeScheduleFields {
  const given = omit({ ...stored, ...input }, ['id', 'version']);
  const { name, validFrom, components, isDraft = false, bookableIds = [], cancellationFees = [] } = given;
  if (!name) throw fieldProblem('name', 'Bitte geben Sie einen Namen an.');
  if (!validFrom) throw fieldProblem('validFrom', 'Bitte geben Sie an, ab wann die Entgeltordnung gilt.');
  if (!components) throw fieldProblem('components', 'Bitte geben Sie mindestens einen Bestandteil an.');
  return {
    name,
    validFrom,
    isDraft,
    bookableIds: uniq(bookableIds),
    components: withIds(components),
    cancellationFees,
  };
}

function assertSound(catalogue: Catalogue, fields: FeeScheduleFields): void {
  const [error] = Object.entries(findScheduleErrors(fields));
  if (error) throw fieldProblem(...error);
  fields.bookableIds.forEach((id, index) => getBookable(catalogue, id, `bookableIds.${index}`));
  // A rate may go on naming an offer that was deleted, also in a copy. Without it, it would hold for all.
  const named = new Set(
    catalogue.feeSchedules.flatMap(({ components }) =>
      components.flatMap(({ rates }) => rates.flatMap(({ bookableIds }) => bookableIds)),
    ),
  );
  for (const [index, { rates }] of fields.components.entries()) {
    for (const [position, { feeGroupIds, bookableIds }] of rates.entries()) {
      const path = `components.${index}.rates.${position}`;
      for (const id of feeGroupIds) getFeeGroup(catalogue, id, `${path}.feeGroupIds`);
      for (const id of bookableIds) if (!named.has(id)) getBookable(catalogue, id, `${path}.bookableIds`);
    }
  }
}

function listFacts(catalogue: Catalogue, fields: FeeScheduleFields): Record<string, string> {
  const findName = findNamesIn(catalogue);
  const describe = (component: FeeComponent): string =>
    [
      ...component.rates.map((rate) => describeRate(component, rate, findName)),
      component.isDeposit && 'Kaution',
      component.taxRate > 0 &&
        `${component.priceIsGross ? 'inkl.' : 'zzgl.'} ${formatNumber(component.taxRate)} % MwSt.`,
      component.budgetAccount,
      component.costCentre,
    ]
      .filter(Boolean)
      .join('; ');
  return {
    Name: fields.name,
    'Gültig ab': formatDate(fields.validFrom),
    Status: fields.isDraft ? 'Entwurf' : 'in Kraft',
    Buchungsobjekte: fields.bookableIds.map(findName).join(', '),
    Stornogebühren: describeCancellationFees(fields.cancellationFees).join(', '),
    ...Object.fromEntries(fields.components.map((component) => [`„${component.name}“`, describe(component)])),
  };
}

function listChanges(catalogue: Catalogue, before: FeeScheduleFields, after: FeeScheduleFields): FieldChange[] {
  const old = listFacts(catalogue, before);
  const removed = Object.fromEntries(Object.keys(old).map((label) => [label, '']));
  return changesOfFacts(old, { ...removed, ...listFacts(catalogue, after) });
}

export const saveFeeSchedule = (outer: TenantContext, input: FeeScheduleInput): Promise<FeeSchedule> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    const catalogue = await lockCatalogue(db);
    const stored = input.id ? getFeeSchedule(catalogue, input.id) : undefined;
    if (stored) assertCurrent(stored, input);
    const fields = completeFields(stored, input);
    assertSound(catalogue, fields);

    const [id, version] = [stored?.id ?? randomUUID(), (stored?.version ?? 0) + 1];
    const row = { id, fields: toJson(fields), version };
    await (stored ? db.from(feeSchedulesTable).where({ id }).update(row) : db.insert(feeSchedulesTable, [row]));
    await renewCatalogue(db);
    await recordHistory(context, [
      {
        action: stored ? 'feeSchedule.updated' : 'feeSchedule.created',
        subjectId: id,
        note: fields.name,
        changes: stored ? listChanges(catalogue, stored, fields) : [],
      },
    ]);
    return { id, ...fields, version };
  });

export const deleteFeeSchedule = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    const schedule = getFeeSchedule(await lockCatalogue(db), id);
    assertCurrent(schedule, seen);
    await db.from(feeSchedulesTable).where({ id }).delete();
    await renewCatalogue(db);
    await recordHistory(context, [{ action: 'feeSchedule.deleted', subjectId: id, note: schedule.name }]);
  });
