import type { ReactNode } from 'react';
import { WeekdaysField } from '#desktop/renderer/features/offers/bookables/sections/hours.tsx';
import { MultiSelectField, TimeField, type Option } from '#desktop/renderer/kit.ts';
import './seasons.css';

interface Props {
  path: string;
  rooms: Option[];
  roomsPlaceholder: string;
}

/** Rooms, weekdays and times, as both a round's hours and a wish's options have them. */
export function WindowFields({ path, rooms, roomsPlaceholder }: Props): ReactNode {
  return (
    <>
      <MultiSelectField name={`${path}.bookableIds`} options={rooms} placeholder={roomsPlaceholder} />
      <div className="row season-window">
        <WeekdaysField name={`${path}.weekdays`} />
        <TimeField name={`${path}.startTime`} />
        <TimeField name={`${path}.endTime`} />
      </div>
    </>
  );
}
