import { Button, SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { SheetDay } from '#common/api/office/caretaker.ts';
import { date, id, list, oneOf } from '#common/api/schema.ts';
import { formatDay } from '#common/domain/format.ts';
import { addDays, localDateOf, mondayOf } from '#common/domain/time.ts';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import {
  MultiSelectInput,
  Page,
  printScreen,
  useActions,
  useApi,
  useTenantId,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { RecipientsDialog } from './recipients-dialog.tsx';
import { describeRooms, useRoomOptions } from './rooms.ts';
import './caretaker.css';

const View = Type.Object({
  date: date('Tag'),
  span: oneOf('Umfang', ['day', 'week']),
  rooms: list('Räume', id('Raum')),
});

const SPANS = [
  { value: 'day', label: 'Tag' },
  { value: 'week', label: 'Woche' },
];

function Day({ date: day, entries }: SheetDay): ReactNode {
  return (
    <>
      <h3>{formatDay(day)}</h3>
      {entries.length === 0 ? (
        <div className="muted">Keine Belegung</div>
      ) : (
        <table className="caretaker-day">
          <thead>
            <tr>
              <th>Wann</th>
              <th>Wo</th>
              <th>Wer</th>
              <th>Telefon</th>
            </tr>
          </thead>
          <tbody>
            {entries.map(({ times, place, who, phone, note }, index) => (
              <tr key={index}>
                <td>
                  <strong>{times}</strong>
                </td>
                <td>{place}</td>
                <td>
                  {who}
                  {note && <div className="muted">{note}</div>}
                </td>
                <td>{phone}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

export function CaretakerScreen(): ReactNode {
  const [today] = useState(() => localDateOf(Date.now()));
  const [{ date: day = today, span = 'day', rooms = [] }, setView] = useUrlState(View);
  const [isMailing, setIsMailing] = useState(false);
  const options = useRoomOptions();
  const [startDate, days] = span === 'week' ? [mondayOf(day), 7] : [day, 1];
  const sheet = useApi('GET /api/{tenantId}/caretaker-sheet', {
    params: { tenantId: useTenantId() },
    query: { startDate, days, bookableIds: rooms },
  });
  useActions([{ label: 'Drucken', icon: 'print', shortcut: 'mod+p', disabled: !sheet.data, run: printScreen }]);
  const period = formatDay(startDate) + (span === 'week' ? ` bis ${formatDay(addDays(startDate, 6))}` : '');

  return (
    <Page
      tools={
        <>
          <SegmentedControl
            size="small"
            aria-label="Umfang"
            options={SPANS}
            value={span}
            onValueChange={(value) => setView({ span: value as typeof span })}
          />
          <Button icon="chevron-left" aria-label="Früher" onClick={() => setView({ date: addDays(day, -days) })} />
          <Button text="Heute" onClick={() => setView({ date: localDateOf(Date.now()) })} />
          <Button icon="chevron-right" aria-label="Später" onClick={() => setView({ date: addDays(day, days) })} />
          <div className="grow">
            <MultiSelectInput
              label="Räume"
              placeholder="Alle Räume"
              options={options}
              values={rooms}
              onChange={(values) => setView({ rooms: values })}
            />
          </div>
        </>
      }
      actions={[{ label: 'Täglich per E-Mail', icon: 'envelope', run: () => setIsMailing(true) }]}
    >
      <div className="caretaker">
        <Sheet
          source={sheet}
          title="Hausmeisterplan"
          subtitle={`${period} · ${describeRooms(rooms, options)}`}
          fileName={`Hausmeisterplan ${startDate}`}
        >
          {(rows) => rows.map((row) => <Day key={row.date} {...row} />)}
        </Sheet>
      </div>
      {isMailing && <RecipientsDialog rooms={rooms} onClose={() => setIsMailing(false)} />}
    </Page>
  );
}
