import { Button, Radio, RadioGroup } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { BookingOrder, type BookingFilter } from '#common/api/booking/bookings.ts';
import { MOST_WORKBOOK_ROWS } from '#common/api/office/exports.ts';
import { pathOf } from '#common/client.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { namePlanFile } from '#common/domain/hall-plan.ts';
import { localDateOf } from '#common/domain/time.ts';
import { useFilterLabels } from '#desktop/renderer/features/booking/bookings/filter-labels.ts';
import { useBookingTotal } from '#desktop/renderer/features/booking/bookings/use-total.ts';
import { download, Facts, Modal, useStored, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';
import { useShownPlan } from '../calendar/use-shown-plan.ts';

const ROUTES = { xlsx: 'GET /excel/{tenantId}/bookings', csv: 'GET /csv/{tenantId}/bookings' } as const;

type Format = keyof typeof ROUTES;

export function ExportDialog({ filter, onClose }: { filter: BookingFilter; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const [order] = useUrlState(BookingOrder);
  const [preferred, setPreferred] = useStored<Format>('export.format', 'xlsx');
  const labels = useFilterLabels(filter).map(({ text }) => text);
  const total = useBookingTotal(filter);
  const isTooLong = (total ?? 0) > MOST_WORKBOOK_ROWS;
  const format = isTooLong ? 'csv' : preferred;
  const plan = useShownPlan();
  const [asPlan, setAsPlan] = useState(plan !== undefined);

  function choose(value: string): void {
    setAsPlan(value === 'plan');
    if (value !== 'plan') setPreferred(value as Format);
  }

  function start(): void {
    onClose();
    if (plan && asPlan) {
      const { query, isTypical } = plan;
      const planPath = pathOf('GET /excel/{tenantId}/plan', { params, query: { ...query, isTypical } });
      return void download(planPath, `${namePlanFile(query, isTypical)}.xlsx`);
    }
    const path = pathOf(ROUTES[format], { params, query: { ...filter, ...order } });
    void download(path, `Buchungen ${localDateOf(Date.now())}.${format}`);
  }

  return (
    <Modal
      title="Buchungen exportieren"
      size="small"
      onClose={onClose}
      footer={
        <>
          <Button text="Abbrechen" onClick={onClose} />
          <Button data-autofocus intent="primary" icon="export" text="Exportieren" onClick={start} />
        </>
      }
    >
      <div className="stack">
        <Facts
          facts={[
            ['Umfang', total === undefined ? '…' : formatCount(total, 'Buchung', 'Buchungen')],
            ['Filter', labels.join('\n') || 'keine'],
          ]}
        />
        <RadioGroup
          label="Format"
          selectedValue={asPlan ? 'plan' : format}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {plan && (
            <Radio value="plan">
              Plan in Excel (.xlsx) <span className="muted">Hallen und Tage wie auf dem Bildschirm</span>
            </Radio>
          )}
          <Radio value="xlsx" disabled={isTooLong}>
            Excel (.xlsx){' '}
            <span className="muted">
              {isTooLong ? `nur bis ${formatNumber(MOST_WORKBOOK_ROWS)} Buchungen` : 'zum Filtern und Rechnen'}
            </span>
          </Radio>
          <Radio value="csv">
            CSV (.csv) <span className="muted">für andere Programme, beliebig lang</span>
          </Radio>
        </RadioGroup>
      </div>
    </Modal>
  );
}
