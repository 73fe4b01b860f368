import { SegmentedControl } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { MOST_REPORTED_CLUBS, ReportPeriod, splitLabels, type Report, type Split } from '#common/api/office/reports.ts';
import { labelled } from '#common/api/schema.ts';
import { pathOf } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import { formatNumber } from '#common/domain/format.ts';
import { formatReportPeriod } from '#common/domain/reports.ts';
import {
  client,
  download,
  Loaded,
  optionsOf,
  Page,
  Status,
  useTenantId,
  useToday,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { SplitTable, Totals } from './figures.tsx';
import { HeatMapPanel } from './heat-map.tsx';
import { findUsualPeriod, PeriodInputs } from './period-inputs.tsx';
import './reports.css';

const View = Type.Object({ ...ReportPeriod.properties, split: labelled('Aufteilung', splitLabels) });

function ReportView({ report, split }: { report: Report; split: Split }): ReactNode {
  const [selected, select] = useState<string>();
  const hall = split === 'hall' && selected ? report.hall.find(({ key }) => key === selected) : undefined;
  const map = defined(report.heatMaps.find(({ key }) => key === (hall?.key ?? '')));
  return (
    <>
      <div className="report-head">
        <Totals report={report} />
        <HeatMapPanel map={map} name={hall?.name ?? 'Alle Hallen'} period={report.period} />
      </div>
      <SplitTable {...{ report, split, selected }} onSelect={select} />
      <Status>
        Vorjahr: {formatReportPeriod(report.yearBefore)}.
        {split === 'hall' && ' Wählen Sie eine Halle, um ihre Woche zu sehen.'}
        {split === 'club' &&
          report.clubCount > MOST_REPORTED_CLUBS &&
          ` Alle ${formatNumber(report.clubCount)} Vereine stehen in der Excel-Datei.`}
      </Status>
    </>
  );
}

export function ReportsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const usual = findUsualPeriod(useToday());
  const [{ from = usual.from, until = usual.until, split = 'hall' }, setView] = useUrlState(View);
  const query = { from, until };
  // Under a key of its own, it is not added up anew after every colleague's booking.
  const report = useQuery({
    queryKey: ['report', params, query],
    queryFn: ({ signal }) => client('GET /api/{tenantId}/reports', { params, query, signal }),
    gcTime: 0,
  });
  const name = `Bericht ${from} bis ${until}`;
  return (
    <Page
      tools={
        <>
          <PeriodInputs period={query} onChange={setView} />
          <SegmentedControl
            size="small"
            aria-label="Aufteilung"
            options={optionsOf(splitLabels)}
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
          disabled: !report.data,
          run: () => download(pathOf('GET /api/{tenantId}/reports/workbook', { params, query }), `${name}.xlsx`),
        },
        {
          label: 'PDF für den Rat',
          icon: 'document',
          intent: 'primary',
          shortcut: 'mod+p',
          disabled: !report.data,
          run: () => download(pathOf('GET /api/{tenantId}/reports/pdf', { params, query }), `${name}.pdf`),
        },
      ]}
    >
      <Loaded source={report}>{(loaded) => <ReportView key={split} report={loaded} split={split} />}</Loaded>
    </Page>
  );
}
