import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { uniqBy } from 'es-toolkit';
import { useMemo, useState, type ReactNode } from 'react';
import type { WeeklyTime } from '#common/api/office/hall-plans.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { formatCount, formatDay } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { HallGrid } from '#desktop/renderer/components/hall-grid/hall-grid.tsx';
import { seriesPathOf } from '#desktop/renderer/features/booking/bookings/series-link.tsx';
import { Chip, ErrorState, Facts, Loaded, Modal, Status, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { buildTypicalGrid, describeRun, describeWeeklyHours } from './plan-grid.tsx';
import { Legend, NoHalls } from './plan-parts.tsx';
import type { CalendarPage } from './use-calendar-page.ts';

const KINDS = { changed: 'anders', cancelled: 'entfällt', leftOut: 'entfällt', holiday: 'ausgelassen' };

function TimeDialog({ time, onClose }: { time: WeeklyTime; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const showSeries = (): void => void navigate({ href: seriesPathOf(time.recurringBookingId) });
  const footer = (
    <>
      <Button text="Schließen" onClick={onClose} />
      <Button data-autofocus intent="primary" icon="repeat" text="Serie öffnen" onClick={showSeries} />
    </>
  );
  return (
    <Modal title={[time.booker, time.team].filter(Boolean).join(', ')} onClose={onClose} footer={footer}>
      <div className="stack">
        <Facts
          facts={[
            ['Wo', time.title],
            ['Wann', describeWeeklyHours(time)],
            ['Im Zeitraum', `${formatCount(time.dateCount, 'Termin', 'Termine')}, ${describeRun(time)}`],
            ['Status', describeState(time)],
          ]}
        />
        <h3>{time.differingDates.length > 0 ? 'Abweichende Termine' : 'Kein Termin weicht ab'}</h3>
        <ul className="differing-dates">
          {time.differingDates.map(({ date, kind, text, bookingId }) => (
            <li key={`${date} ${bookingId}`}>
              <span>{bookingId ? <BookingLink id={bookingId}>{formatDay(date)}</BookingLink> : formatDay(date)}</span>
              <Chip tone={kind === 'holiday' ? undefined : 'warning'}>{KINDS[kind]}</Chip>
              <span>{text}</span>
            </li>
          ))}
        </ul>
      </div>
    </Modal>
  );
}

/** The series of a period, each where it is in most weeks. */
export function TypicalWeek({ page: { query, isRoomy } }: { page: CalendarPage }): ReactNode {
  const params = { tenantId: useTenantId() };
  const source = useApi('GET /api/{tenantId}/typical-week', { params, query }, { keepPrevious: true });
  const grid = useMemo(() => source.data && buildTypicalGrid(source.data), [source.data]);
  const [openKey, setOpenKey] = useState<string>();
  if (source.error) return <ErrorState error={source.error} retry={source.refetch} />;

  const opened = grid?.blocks.find(({ key }) => key === openKey);
  const series = uniqBy(source.data?.times ?? [], (time) => time.recurringBookingId);
  return (
    <div className="calendar-body fill" aria-busy={source.isPlaceholderData}>
      <Loaded source={{ ...source, data: grid }}>
        {(loaded) =>
          loaded.halls.length === 0 ? (
            <NoHalls />
          ) : (
            <HallGrid label="Typische Woche" {...loaded} isRoomy={isRoomy} onOpen={({ key }) => setOpenKey(key)} />
          )
        }
      </Loaded>
      {grid && (
        <Status>
          {formatCount(series.length, 'Serie', 'Serien')}, ohne Einzelbuchungen <Legend isTypical />
        </Status>
      )}
      {opened && <TimeDialog time={opened.time} onClose={() => setOpenKey(undefined)} />}
    </div>
  );
}
