import { SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { TrialPeriod, type FeeTrial, type TrialRow } from '#common/api/office/fee-changes.ts';
import { labelled } from '#common/api/schema.ts';
import { pathOf } from '#common/client.ts';
import { formatCount, formatEuros, formatNumber } from '#common/domain/format.ts';
import { addDays, addMonths } from '#common/domain/time.ts';
import { schedulePath } from '#desktop/renderer/features/offers/fees/paths.ts';
import {
  DataTable,
  DayFilterInput,
  download,
  Empty,
  Loaded,
  optionsOf,
  Page,
  useApi,
  usePathParam,
  useTenantId,
  useToday,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { findDifference, formatDifference, listComparisonColumns } from './difference.ts';
import './fee-changes.css';

const SPLITS = { byGroup: 'Tarifgruppe', byBookable: 'Buchungsobjekt', byCustomer: 'Kunde' };
type Split = keyof typeof SPLITS;

const View = Type.Object({ ...TrialPeriod.properties, split: labelled('Aufteilung', SPLITS) });

const MOST_BARS = 6;

const listColumns = (split: Split): Column<TrialRow>[] => [
  { id: 'name', title: SPLITS[split], width: 260, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'bookings',
    title: 'Buchungen',
    width: 110,
    align: 'end',
    cell: ({ bookings }) => formatNumber(bookings),
    sortBy: ({ bookings }) => bookings,
  },
  ...listComparisonColumns<TrialRow>(),
];

/** The table below has the same figures, so a screen reader passes over the chart. */
function Chart({ rows }: { rows: TrialRow[] }): ReactNode {
  const measure = ({ oldEur, newEur }: TrialRow): number => Math.max(oldEur, newEur);
  const shown = rows.toSorted((a, b) => measure(b) - measure(a)).slice(0, MOST_BARS);
  const most = Math.max(...shown.map(measure)) || 1;
  const drawBar = (side: 'old' | 'new', euros: number): ReactNode => (
    <div className="trial-bar" data-side={side}>
      <span style={{ width: `${(80 * euros) / most}%` }} />
      {formatEuros(euros)}
    </div>
  );
  return (
    <div className="panel trial-chart" aria-hidden>
      {shown.map((row) => (
        <div key={row.id}>
          <span className="ellipsis">{row.name}</span>
          <div>
            {drawBar('old', row.oldEur)}
            {drawBar('new', row.newEur)}
          </div>
        </div>
      ))}
      {rows.length > MOST_BARS && <span className="muted">Die {MOST_BARS} mit den höchsten Beträgen</span>}
    </div>
  );
}

function Outcome({ trial, split }: { trial: FeeTrial; split: Split }): ReactNode {
  const { bookings, oldEur, newEur, keptByHand, byCustomer, customerCount } = trial;
  if (bookings === 0)
    return (
      <Empty
        icon="comparison"
        title="Keine Buchungen"
        description="In diesem Zeitraum gibt es keine freigegebene Buchung, für die diese Entgeltordnung gilt."
      />
    );
  const difference = findDifference(trial);
  const share =
    oldEur > 0 && difference !== 0 && ` (${formatNumber(Math.round((10 * Math.abs(difference)) / oldEur) / 10)} %)`;
  return (
    <>
      <div className="trial-summary">
        <div className="panel stack">
          <dl>
            <dt data-side="old">Bisher</dt>
            <dd>{formatEuros(oldEur)}</dd>
            <dt data-side="new">Neu</dt>
            <dd>{formatEuros(newEur)}</dd>
            <dt>Unterschied</dt>
            <dd>
              {formatDifference(difference)}
              {share}
            </dd>
          </dl>
          <div className="muted">
            {formatCount(bookings, 'freigegebene Buchung', 'freigegebene Buchungen')}, brutto, ohne Kaution und
            Verbrauch.
            {keptByHand > 0 && ` Bei ${formatNumber(keptByHand)} bleibt der von Hand gesetzte Preis.`} Die Probe ändert
            nichts.
            {split === 'byCustomer' &&
              customerCount > byCustomer.length &&
              ` Die Liste zeigt die ${byCustomer.length} Kunden mit dem größten Unterschied, die Excel-Datei alle ${formatNumber(customerCount)}.`}
          </div>
        </div>
        <Chart rows={trial[split]} />
      </div>
      <DataTable
        key={split}
        id="fee-trial"
        noun={['Zeile', 'Zeilen']}
        columns={listColumns(split)}
        source={trial[split]}
        rowKey={({ id }) => id ?? ''}
      />
    </>
  );
}

export function TrialScreen(): ReactNode {
  const params = { tenantId: useTenantId(), id: usePathParam('id') };
  const today = useToday();
  const [view, setView] = useUrlState(View);
  const { startDate = addMonths(today, -12), endDate = addDays(today, -1), split = 'byGroup' } = view;
  const query = { startDate, endDate };
  const schedule = useApi('GET /api/{tenantId}/fee-schedules/{id}', { params }).data;
  const trial = useApi('GET /api/{tenantId}/fee-schedules/{id}/trial', { params, query });
  const path = pathOf('GET /api/{tenantId}/fee-schedules/{id}/trial/export', { params, query });
  const drawDay = (name: keyof TrialPeriod, label: string): ReactNode => (
    <DayFilterInput name={name} aria-label={label} day={query[name]} onChange={(day) => setView({ [name]: day })} />
  );
  return (
    <Page
      title={schedule && `Probe: ${schedule.name}`}
      back={schedulePath(params.id)}
      tools={
        <>
          {drawDay('startDate', 'Von')}–{drawDay('endDate', 'Bis')}
          <SegmentedControl
            size="small"
            aria-label="Aufteilung"
            options={optionsOf(SPLITS)}
            value={split}
            onValueChange={(next) => setView({ split: next as Split })}
          />
        </>
      }
      actions={[
        {
          label: 'Excel-Datei',
          icon: 'export',
          shortcut: 'mod+shift+e',
          disabled: !trial.data,
          run: () => download(path, `Probe ${startDate} bis ${endDate}.xlsx`),
        },
      ]}
    >
      <Loaded source={trial}>{(loaded) => <Outcome trial={loaded} split={split} />}</Loaded>
    </Page>
  );
}
