/** Prices an example by the schedule as it stands in the form, with the function that prices real bookings. */

import { HTMLSelect } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { FeeScheduleFields } from '#common/api/offers/fees.ts';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import { describeRate, formatFeeQuantity } from '#common/domain/fee-labels.ts';
import { countHallUnits, findCancellationPercent } from '#common/domain/fee-rates.ts';
import { findScheduleErrors } from '#common/domain/fee-rules.ts';
import { formatNumber } from '#common/domain/format.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { formatCents, scale } from '#common/domain/money.ts';
import { listChargedLines, priceItems, totalsOf, type RatedLine } from '#common/domain/pricing.ts';
import { addDays, DAY_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { checkForm } from '#common/validation/form.ts';
import { useFeeGroups } from '#desktop/renderer/components/fee-group-field.tsx';
import { InstantInput } from '#desktop/renderer/components/form/typed-inputs.tsx';
import { DateInput, isDate, useApi, useTenantId, useToday } from '#desktop/renderer/kit.ts';
import { useNameFinder, useOffers } from './names.ts';

const LONGEST_DAYS = 366;

const Terms = Type.Pick(FeeScheduleFields, ['components', 'cancellationFees']);

interface Example {
  bookableId: string;
  feeGroupId: string;
  timeBegin: number | string | null;
  timeEnd: number | string | null;
  withdrawnOn: string | null;
}

interface Outcome {
  lines: RatedLine[];
  hallUnits: number;
  priceCents: number;
  taxCents: number;
  withdrawalPercent: number | undefined;
}

export interface Calculation {
  example: Example;
  change: (changes: Partial<Example>) => void;
  /** A text says what is missing. */
  outcome: Outcome | string;
  /** For each component, the places of the rates that priced the example. */
  usedRates: number[][];
}

export function useCalculation(values: FeeScheduleFields): Calculation {
  const [today, offers] = [useToday(), useOffers()];
  const [typed, setTyped] = useState<Example>(() => {
    const day = values.validFrom > today ? values.validFrom : addDays(today, 1);
    return {
      bookableId: '',
      feeGroupId: '',
      timeBegin: instantAt(day, '18:00'),
      timeEnd: instantAt(day, '20:00'),
      withdrawnOn: null,
    };
  });
  const { timeBegin, timeEnd, withdrawnOn } = typed;
  const bookableId = values.bookableIds.find((id) => id === typed.bookableId) ?? values.bookableIds[0] ?? '';
  const isPeriod = typeof timeBegin === 'number' && typeof timeEnd === 'number' && timeEnd > timeBegin;
  const period = isPeriod && timeEnd - timeBegin <= LONGEST_DAYS * DAY_MS ? { timeBegin, timeEnd } : undefined;
  const query = {
    startDate: period ? localDateOf(period.timeBegin) : today,
    endDate: period ? localDateOf(period.timeEnd) : today,
  };
  const holidays = useApi('GET /api/{tenantId}/holidays', { params: { tenantId: useTenantId() }, query }).data ?? [];

  function change(changes: Partial<Example>): void {
    // The end follows the start, so that another day is one entry.
    const follows = typeof changes.timeBegin === 'number' &&
      isPeriod && { timeEnd: changes.timeBegin + timeEnd - timeBegin };
    setTyped({ ...typed, ...follows, ...changes });
  }

  const calculation = { example: { ...typed, bookableId }, change, usedRates: [] };
  const terms = checkForm(Terms, values).value;
  if (!terms || Object.keys(findScheduleErrors(terms)).length > 0)
    return { ...calculation, outcome: 'Der Preis erscheint, sobald Tabellen und Stornogebühren ausgefüllt sind.' };
  if (!period)
    return { ...calculation, outcome: 'Bitte geben Sie Beginn und Ende an, höchstens ein Jahr auseinander.' };

  const offer = offers.find(({ id }) => id === bookableId);
  const hallUnits = offer ? countHallUnits(offer, hierarchyOf(offers)) : 1;
  const { components, cancellationFees } = terms;
  const fees = {
    components,
    bookableId,
    feeGroupId: typed.feeGroupId || null,
    hallUnits,
    holidays,
    timeOrdered: period.timeBegin,
  };
  const items = priceItems([{ prices: newBookable('room'), fees, amount: 1 }], period);
  const lines = items.flatMap((item) => item.lines);
  const withdrawalPercent = isDate(withdrawnOn)
    ? findCancellationPercent(cancellationFees, period.timeBegin, instantAt(withdrawnOn))
    : undefined;
  return {
    ...calculation,
    outcome: { lines, hallUnits, ...totalsOf(listChargedLines(items)), withdrawalPercent },
    usedRates: components.map(
      (component) => lines.find((line) => line.component === component)?.parts.map(({ rateIndex }) => rateIndex) ?? [],
    ),
  };
}

function Line({
  line: { component, parts, grossCents },
  hallUnits,
}: {
  line: RatedLine;
  hallUnits: number;
}): ReactNode {
  const findName = useNameFinder();
  if (!component) return null;
  return (
    <tr>
      <th scope="row">
        {component.name}
        {parts.map(({ rateIndex, quantity }) => {
          const rate = component.rates[rateIndex];
          if (rate && describeRate(component, rate, findName) === formatCents(grossCents)) return null;
          return (
            <div key={rateIndex} className="muted">
              {[formatFeeQuantity(component, quantity, hallUnits), rate && describeRate(component, rate, findName)]
                .filter(Boolean)
                .join(' · ')}
            </div>
          );
        })}
      </th>
      <td>{formatCents(grossCents)}</td>
    </tr>
  );
}

function Result({ outcome }: { outcome: Outcome }): ReactNode {
  const { lines, hallUnits, priceCents, taxCents, withdrawalPercent } = outcome;
  const drawLines = (isDeposit: boolean): ReactNode =>
    lines.map(
      (line, index) => line.component?.isDeposit === isDeposit && <Line key={index} {...{ line, hallUnits }} />,
    );
  return (
    <table className="fee-result">
      <tbody>
        {drawLines(false)}
        <tr className="fee-total">
          <th scope="row">Gesamt</th>
          <td>{formatCents(priceCents)}</td>
        </tr>
        {taxCents > 0 && (
          <tr className="muted">
            <th scope="row">darin MwSt.</th>
            <td>{formatCents(taxCents)}</td>
          </tr>
        )}
        {drawLines(true)}
        {withdrawalPercent !== undefined && (
          <tr>
            <th scope="row">Stornogebühr ({formatNumber(withdrawalPercent)} %)</th>
            <td>{formatCents(scale([priceCents, Math.round(withdrawalPercent * 100)], 10_000))}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <div className="field-label" aria-hidden>
        {label}
      </div>
      {children}
    </div>
  );
}

export function Calculator({
  calculation,
  values,
}: {
  calculation: Calculation;
  values: FeeScheduleFields;
}): ReactNode {
  const { example, change, outcome } = calculation;
  const [groups, findName] = [useFeeGroups(), useNameFinder()];
  return (
    <section className="fee-calculator stack" aria-label="Rechner">
      <h2>Rechner</h2>
      {values.bookableIds.length > 1 && (
        <Labelled label="Buchungsobjekt">
          <HTMLSelect
            fill
            aria-label="Buchungsobjekt"
            value={example.bookableId}
            options={values.bookableIds.map((value) => ({ value, label: findName(value) }))}
            onChange={({ target }) => change({ bookableId: target.value })}
          />
        </Labelled>
      )}
      <Labelled label="Tarifgruppe">
        <HTMLSelect
          fill
          aria-label="Tarifgruppe"
          value={example.feeGroupId}
          options={[{ value: '', label: 'Keine' }, ...groups.map(({ id, name }) => ({ value: id, label: name }))]}
          onChange={({ target }) => change({ feeGroupId: target.value })}
        />
      </Labelled>
      <Labelled label="Beginn">
        <InstantInput label="Beginn" value={example.timeBegin} onChange={(timeBegin) => change({ timeBegin })} />
      </Labelled>
      <Labelled label="Ende">
        <InstantInput label="Ende" value={example.timeEnd} onChange={(timeEnd) => change({ timeEnd })} />
      </Labelled>
      {values.cancellationFees.length > 0 && (
        <Labelled label="Rücktritt am">
          <DateInput
            aria-label="Rücktritt am"
            value={example.withdrawnOn}
            onChange={(withdrawnOn) => change({ withdrawnOn })}
          />
        </Labelled>
      )}
      <div aria-live="polite">
        {typeof outcome === 'string' ? <p className="muted">{outcome}</p> : <Result outcome={outcome} />}
      </div>
    </section>
  );
}
