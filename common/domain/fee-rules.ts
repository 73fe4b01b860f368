/** What no schema can say about a fee schedule. The editor and the server both ask here. */

import type { FeeComponent, FeeRate, FeeScheduleFields } from '../api/offers/fees.ts';
import type { FieldErrors } from '../errors.ts';
import { hasConditions } from './fee-rates.ts';

type Fault = [field: string, message: string];

function* findRateFaults({ eur, steps, minimumEur, maximumEur, startTime, endTime }: FeeRate): Generator<Fault> {
  if (eur === null && steps.length === 0) yield ['eur', 'Bitte geben Sie einen Preis oder Stufen an.'];
  if (eur !== null && steps.length > 0) yield ['eur', 'Bitte geben Sie entweder einen Preis oder Stufen an.'];
  if ((maximumEur ?? Infinity) < (minimumEur ?? 0))
    yield ['maximumEur', 'Der Höchstbetrag liegt unter dem Mindestbetrag.'];
  if ((startTime ?? '00:00') === (endTime ?? '24:00')) yield ['endTime', 'Beginn und Ende dürfen nicht gleich sein.'];
  for (const [index, step] of steps.entries()) {
    const isLast = index === steps.length - 1;
    if ((step.eur === null) === (step.flatEur === null))
      yield [`steps.${index}.eur`, 'Eine Stufe hat entweder einen Preis je Einheit oder eine Pauschale.'];
    if (isLast && step.units !== null)
      yield [`steps.${index}.units`, 'Die letzte Stufe gilt für alle weiteren Einheiten und hat keine Anzahl.'];
    if (!isLast && !step.units)
      yield [`steps.${index}.units`, 'Bitte geben Sie an, für wie viele Einheiten diese Stufe gilt.'];
  }
}

function* findComponentFaults(
  { name, per, isDeposit, taxRate, rates }: FeeComponent,
  isFirst: boolean,
): Generator<Fault> {
  if (isDeposit && per === 'reading') yield ['per', 'Eine Kaution lässt sich nicht nach Verbrauch berechnen.'];
  if (isDeposit && taxRate > 0) yield ['taxRate', 'Auf eine Kaution fällt keine MwSt. an.'];
  const last = rates.at(-1);
  if (isFirst && last && hasConditions(last))
    yield ['rates', `„${name}“ muss mit einem Satz ohne Bedingungen enden, damit jede Buchung einen Preis hat.`];
  for (const [index, rate] of rates.entries())
    for (const [field, message] of findRateFaults(rate)) yield [`rates.${index}.${field}`, message];
}

export function findScheduleErrors({
  components,
  cancellationFees,
}: Pick<FeeScheduleFields, 'components' | 'cancellationFees'>): FieldErrors {
  const errors: FieldErrors = {};
  for (const [index, component] of components.entries())
    for (const [field, message] of findComponentFaults(component, index === 0))
      errors[`components.${index}.${field}`] = message;
  for (const [index, { daysBefore }] of cancellationFees.entries())
    if (cancellationFees.findIndex((other) => other.daysBefore === daysBefore) < index)
      errors[`cancellationFees.${index}.daysBefore`] = 'Für diesen Tag gibt es schon eine Stornogebühr.';
  return errors;
}
