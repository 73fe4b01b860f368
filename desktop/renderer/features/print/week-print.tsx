import { Button, HTMLSelect } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Bookable } from '#common/api/bookables.ts';
import type { Booking, BookingFilter } from '#common/api/bookings.ts';
import { unique } from '#common/collections.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatDate, formatDay, formatTime } from '#common/domain/format.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { intervalOf, overlaps } from '#common/domain/intervals.ts';
import { addDays, datesFrom, localDateOf, mondayOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { Empty, Loaded, optionsOf, useApi, useStored, useTenantId } from '../../kit.ts';
import { Sheet } from './sheet.tsx';

/** Anyone can read a door, so a private person is named only on request. */
const NAMINGS = { companies: 'Nur Vereine und Firmen nennen', all: 'Alle Namen nennen', none: 'Keine Namen nennen' };

type Naming = keyof typeof NAMINGS;

function bookerOn({ company, name }: Booking, naming: Naming): string {
  if (naming === 'none') return 'Belegt';
  return company || (naming === 'all' ? name : 'Belegt');
}

/** A booking of any of these takes the room or a part of it. */
function idsTaking(roomId: string, offers: Bookable[]): string[] {
  const hierarchy = hierarchyOf(offers);
  return unique([roomId, ...hierarchy.partsOf(roomId)].flatMap((id) => [id, ...hierarchy.wholesOf(id)]));
}

interface DayProps {
  day: LocalDate;
  bookings: Booking[];
  otherIds: string[];
  naming: Naming;
}

function Day({ day, bookings, otherIds, naming }: DayProps): ReactNode {
  const whole = wholeDays(day);
  const entries = bookings.flatMap((booking) => {
    const period = intervalOf(booking);
    if (!period || !overlaps(period, whole)) return [];
    const from = formatTime(Math.max(period.timeBegin, whole.timeBegin));
    const until = period.timeEnd < whole.timeEnd ? formatTime(period.timeEnd) : '24:00';
    return { booking, times: `${from}–${until}`.replace('00:00–24:00', 'ganztägig') };
  });
  return (
    <div>
      <h3>{formatDay(day)}</h3>
      {entries.length === 0 && <p className="muted">Keine Belegung</p>}
      {entries.map(({ booking, times }) => (
        <div key={booking.id} className={`paper-entry is-${booking.state}`}>
          <strong>{times}</strong>
          <div>{booking.state === 'requested' ? 'Vorgemerkt' : bookerOn(booking, naming)}</div>
          <small className="muted">
            {booking.bookableItems
              .filter(({ bookableId }) => otherIds.includes(bookableId))
              .map(({ bookable }) => bookable.title)
              .join(', ')}
          </small>
        </div>
      ))}
    </div>
  );
}

function Week({ filter, offers, rooms }: { filter: BookingFilter; offers: Bookable[]; rooms: Rooms }): ReactNode {
  const [roomId, setRoomId] = useState(filter.bookable?.[0]);
  const [monday, setMonday] = useState(() => mondayOf(localDateOf(filter.timeBegin ?? Date.now())));
  const [naming, setNaming] = useStored<Naming>('print.naming', 'companies');
  const room = rooms.find(({ id }) => id === roomId) ?? rooms[0];
  const sunday = addDays(monday, 6);
  const bookable = idsTaking(room.id, offers);
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params: { tenantId: useTenantId() },
    query: { ...wholeDays(monday, sunday), bookable, status: [...occupyingStates], sort: 'timeBegin', count: false },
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
      source={bookings}
      title={room.title}
      subtitle={`Wochenplan vom ${formatDate(monday)} bis ${formatDate(sunday)}`}
      fileName={`Wochenplan ${room.title} ${monday}`}
      options={options}
    >
      {(rows) => (
        <div className="paper-week">
          {datesFrom(monday, sunday).map((day) => (
            <Day key={day} bookings={rows} {...{ day, otherIds, naming }} />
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
        const [first, ...others] = offers.filter(({ type }) => type === 'room' || type === 'event-location');
        if (!first) return <Empty description="Es gibt noch keinen Raum und keinen Veranstaltungsort." />;
        return <Week {...{ filter, offers }} rooms={[first, ...others]} />;
      }}
    </Loaded>
  );
}
