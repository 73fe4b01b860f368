import { SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { lettingViewLabels, type ListedLetting } from '#common/api/booking/lettings.ts';
import { labelled } from '#common/api/schema.ts';
import { formatDate, formatItem, formatPeriod } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import {
  Chip,
  DataTable,
  Empty,
  NO_RIGHT,
  optionsOf,
  Page,
  SplitView,
  useApiList,
  usePermissions,
  useTenantId,
  useToday,
  useUrlState,
  type Action,
  type Column,
} from '#desktop/renderer/kit.ts';
import { BookingDetails } from '../bookings/booking-details.tsx';
import { openBookingEditor } from '../bookings/dialogs.tsx';

const View = Type.Object({ view: labelled('Ansicht', lettingViewLabels), id: Type.String() });

const NEXT_STEPS: Record<ListedLetting['nextStep'], string> = {
  contract: 'Vertrag ausstellen',
  acceptance: 'Wartet auf Annahme',
  handover: 'Übergabe',
  return: 'Rückgabe',
  statement: 'Endabrechnung',
  keys: 'Schlüssel zurückholen',
};

const EMPTY = {
  running: {
    title: 'Keine laufende Vermietung',
    description: 'Hier steht jede Buchung, sobald sie eine Option, einen Vertrag oder eine Übergabe hat.',
  },
  options: { title: 'Keine Optionen', description: 'Zurzeit ist kein Termin mit einer Frist reserviert.' },
  keys: {
    title: 'Alle Schlüssel sind im Haus',
    description: 'Hier steht, wer nach einer Übergabe noch Schlüssel hat.',
  },
};

function Keys({ keysOut, timeEnd }: ListedLetting): ReactNode {
  const today = useToday();
  const text = keysOut.map(({ name, count }) => formatItem(count, name)).join(', ');
  return text && timeEnd !== null && localDateOf(timeEnd) < today ? <Chip tone="warning">{text}</Chip> : text;
}

const columns = {
  period: { id: 'period', title: 'Zeitraum', width: 220, grows: true, cell: formatPeriod },
  title: { id: 'title', title: 'Angebot', width: 130, grows: true, cell: ({ title }) => title },
  name: { id: 'name', title: 'Gebucht von', width: 130, grows: true, cell: ({ name }) => name },
  step: { id: 'step', title: 'Nächster Schritt', width: 160, cell: ({ nextStep }) => NEXT_STEPS[nextStep] },
  option: {
    id: 'option',
    title: 'Option bis',
    width: 100,
    cell: ({ optionUntil }) => optionUntil && formatDate(optionUntil),
  },
  keys: { id: 'keys', title: 'Schlüssel', width: 220, grows: true, cell: (row) => <Keys {...row} /> },
  phone: { id: 'phone', title: 'Telefon', width: 130, cell: ({ phone }) => phone },
} satisfies Record<string, Column<ListedLetting>>;

const { period, title, name, step, option, keys, phone } = columns;

const COLUMNS: Record<keyof typeof lettingViewLabels, Column<ListedLetting>[]> = {
  running: [period, title, name, step, option],
  options: [option, period, title, name, phone],
  keys: [keys, name, phone, title, period],
};

export function LettingsScreen(): ReactNode {
  const [{ view = 'running', id }, setView] = useUrlState(View);
  const source = useApiList('GET /api/{tenantId}/lettings', { params: { tenantId: useTenantId() }, query: { view } });
  const close = (): void => setView({ id: undefined });
  const { may } = usePermissions();
  const create: Action = {
    label: 'Vermietung erstellen',
    icon: 'plus',
    intent: 'primary',
    shortcut: 'mod+n',
    disabled: !may('manageBookings', 'create') && NO_RIGHT,
    // A released booking takes no option, and its invoice would go out before the contract.
    run: () => openBookingEditor({ preset: { isCommitted: false }, onSaved: (booking) => setView({ id: booking.id }) }),
  };
  return (
    <Page
      actions={[create]}
      tools={
        <SegmentedControl
          size="small"
          aria-label="Ansicht"
          options={optionsOf(lettingViewLabels)}
          value={view}
          onValueChange={(value) => setView({ view: value as typeof view })}
        />
      }
    >
      <SplitView id="lettings" details={id && <BookingDetails id={id} onClose={close} />}>
        <DataTable
          key={view}
          id={`lettings-${view}`}
          noun={['Vermietung', 'Vermietungen']}
          columns={COLUMNS[view]}
          source={source}
          rowKey={({ bookingId }) => bookingId}
          selected={id ? [id] : []}
          onSelect={([key]) => setView({ id: key })}
          empty={<Empty icon="key" {...EMPTY[view]} />}
        />
      </SplitView>
    </Page>
  );
}
