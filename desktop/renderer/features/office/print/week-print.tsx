import { Button, HTMLSelect } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { date } from '#common/api/schema.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { addDays, datesFrom, localDateOf, mondayOf, wholeDays } from '#common/domain/time.ts';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import { Empty, Loaded, optionsOf, useApi, useStored, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';
import { Day, NAMINGS, type Naming } from './week-day.tsx';

/** The day that the calendar behind the dialog shows. */
const CalendarDay = Type.Object({ date: date('Datum') });

/** A booking of any of these takes the room or a part of it. */
function idsTaking(roomId: string, offers: Bookable[]): string[] {
  const hierarchy = hierarchyOf(offers);
  return uniq([roomId, ...hierarchy.partsOf(roomId)].flatMap((id) => [id, ...hierarchy.wholesOf(id)]));
}

function Week({ filter, offers, rooms }: { filter: BookingFilter; offers: Bookable[]; rooms: Rooms }): ReactNode {
  const [roomId, setRoomId] = useState(filter.bookable?.[0]);
  const [{ date: shownDay }] = useUrlState(CalendarDay);
  const [monday, setMonday] = useState(() => mondayOf(shownDay ?? localDateOf(filter.timeBegin ?? Date.now())));
  const [naming, setNaming] = useStored<Naming>('print.naming', 'companies');
  const room = rooms.find(({ id }) => id === roomId) ?? rooms[0];
  const sunday = addDays(monday, 6);
  const bookable = idsTaking(room.id, offers);
  const params = { tenantId: useTenantId() };
  const week = wholeDays(monday, sunday);
  const calendar = useApi('GET /api/{tenantId}/calendar', { params, query: { ...week, bookable: [room.id] } });
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params,
    query: { ...week, bookable, status: [...occupyingStates], sort: 'timeBegin', count: false },
  });
  const otherIds = bookable.filter((id) => id !== room.id);

  const options = (
    <>
      <HTMLSelect
        aria-label="Raum"
        options={rooms.map(({ id, title }) => ({ value: id, label: title }))}
        value={room.id}
        onChange={({ target }) => setRoomId(target.value)}
      />
      <Button icon="chevron-left" aria-label="Vorherige Woche" onClick={() => setMonday(addDays(monday, -7))} />
      <output>ab {formatDate(monday)}</output>
      <Button icon="chevron-right" aria-label="Nächste Woche" onClick={() => setMonday(addDays(monday, 7))} />
      <HTMLSelect
        aria-label="Namen"
        options={optionsOf(NAMINGS)}
        value={naming}
        onChange={({ target }) => setNaming(target.value as Naming)}
      />
    </>
  );
  return (
    <Sheet
      isLandscape
      source={calendar.data ? bookings : { ...calendar, data: undefined }}
      title={room.title}
      subtitle={`Wochenplan vom ${formatDate(monday)} bis ${formatDate(sunday)}`}
      fileName={`Wochenplan ${room.title} ${monday}`}
      options={options}
    >
      {(rows) => (
        <div className="paper-week">
          {datesFrom(monday, sunday).map((day) => (
            <Day key={day} bookings={rows} spans={calendar.data?.spans ?? []} {...{ day, otherIds, naming }} />
          ))}
        </div>
      )}
    </Sheet>
  );
}

type Rooms = [Bookable, ...Bookable[]];

/** One room's week, for its door. */
export function WeekPrint({ filter }: { filter: BookingFilter }): ReactNode {
  const loaded = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  return (
    <Loaded source={loaded}>
      {(offers) => {
        const [first, ...others] = offers.filter(isPlace);
        if (!first) return <Empty description="Es gibt noch keinen Raum und keinen Veranstaltungsort." />;
        return <Week {...{ filter, offers }} rooms={[first, ...others]} />;
      }}
    </Loaded>
  );
}
