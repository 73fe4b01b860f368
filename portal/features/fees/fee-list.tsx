import { upperFirst } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { OfferFees } from '#common/api/offers/fees.ts';
import { describeCancellationFees, describeConditions, describeRatePrice } from '#common/domain/fee-labels.ts';
import { formatNumber } from '#common/domain/format.ts';
import './fees.css';

type Component = NonNullable<OfferFees['schedule']>['components'][number];
type Rate = Component['rates'][number];

/** A citizen is told what they pay, so a net rate is shown with its tax. */
function addTax(rate: Rate, { taxRate, priceIsGross, per }: Component): Rate {
  if (priceIsGross || taxRate === 0) return rate;
  const places = per === 'reading' ? 10_000 : 100;
  const gross = (eur: number | null): number | null => eur && Math.round(eur * (1 + taxRate / 100) * places) / places;
  const steps = rate.steps.map((step) => ({ ...step, eur: gross(step.eur), flatEur: gross(step.flatEur) }));
  return {
    ...rate,
    steps,
    eur: gross(rate.eur),
    minimumEur: gross(rate.minimumEur),
    maximumEur: gross(rate.maximumEur),
  };
}

function ComponentRates({ component }: { component: Component }): ReactNode {
  const { name, rates, taxRate, isDeposit, per } = component;
  const note = [
    taxRate > 0 && `inkl. ${formatNumber(taxRate)} % MwSt.`,
    isDeposit && 'wird nach der Nutzung erstattet',
    per === 'reading' && 'wird nach der Nutzung abgerechnet',
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <div>
      <dt>
        {name} {note && <span className="muted small">{note}</span>}
      </dt>
      <dd>
        {rates.map((rate, index) => (
          <div key={index}>
            {describeRatePrice(component, addTax(rate, component))}{' '}
            <span className="muted">{describeConditions(rate) || (index > 0 && 'zu anderen Zeiten')}</span>
          </div>
        ))}
      </dd>
    </div>
  );
}

/** The rates of a fee schedule that can apply to this visitor and this offer. */
export function FeeList({ terms: { schedule, feeGroup, hallUnits } }: { terms: OfferFees }): ReactNode {
  if (!schedule) return null;
  const components = schedule.components.filter(({ rates }) => rates.length > 0);
  return (
    <>
      <p className="muted small">
        Nach „{schedule.name}“{feeGroup && `, Tarif ${feeGroup.name}`}.
        {components.some(({ countsHallUnits }) => countsHallUnits) &&
          ` Halleneinheiten dieses Angebots: ${formatNumber(hallUnits)}.`}
      </p>
      <dl className="fee-list">
        {components.map((component) => (
          <ComponentRates key={component.id} component={component} />
        ))}
        {schedule.cancellationFees.length > 0 && (
          <div>
            <dt>Stornogebühr</dt>
            <dd>
              {describeCancellationFees(schedule.cancellationFees).map((line) => (
                <div key={line}>{upperFirst(line)}</div>
              ))}
            </dd>
          </div>
        )}
      </dl>
    </>
  );
}
