import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { SeasonInput, type Season } from '#common/api/office/seasons.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { ListField, SortableList } from '#desktop/renderer/components/form/list-field.tsx';
import {
  DateField,
  Field,
  FieldRow,
  FormDialog,
  MultiSelectField,
  SelectField,
  SwitchField,
  TextAreaField,
  TextField,
  useApi,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useRoomOptions } from '../caretaker/rooms.ts';
import { WindowFields } from './window-fields.tsx';

const USUAL = {
  name: '',
  bookableIds: [],
  ranks: ['Kinder und Jugend', 'Wettkampfsport', 'Breitensport', 'Sonstige'],
  hours: [],
  stepMinutes: 30,
  skipsPublicHolidays: true,
  skipsHolidayPeriods: true,
  appealText: '',
} satisfies Partial<SeasonInput>;

const STEPS = [
  { value: 30, label: 'zur halben Stunde' },
  { value: 15, label: 'zur Viertelstunde' },
];

function RanksField(): ReactNode {
  return (
    <Field<string[]>
      name="ranks"
      hint="Ein früherer Rang geht jedem späteren vor. Wünsche folgen ihrem Rang, wenn Sie ihn verschieben."
    >
      {({ value, onChange }) => {
        const ranks = value ?? [];
        return (
          <SortableList
            noun="Rang"
            keys={ranks.map((_, index) => String(index))}
            onMove={(from, to) => onChange(ranks.toSpliced(from, 1).toSpliced(to, 0, ranks[from] ?? ''))}
            onRemove={(index) => onChange(ranks.toSpliced(index, 1))}
            onAdd={() => onChange([...ranks, ''])}
          >
            {(index) => <TextField name={`ranks.${index}`} label={`Name von Rang ${index + 1}`} isLabelHidden />}
          </SortableList>
        );
      }}
    </Field>
  );
}

interface Props {
  season: Partial<SeasonInput>;
  onSaved?: (season: Season) => unknown;
  onClose: () => void;
}

export function SeasonDialog({ season, onSaved, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(SeasonInput, { values: { ...USUAL, ...season } });
  const save = useApiMutation('PUT /api/{tenantId}/seasons', { success: 'Runde gespeichert', failure: false });
  const rooms = useRoomOptions();
  const { data: bookables = [] } = useApi('GET /api/{tenantId}/bookables', { params });

  function chooseAllRooms(): void {
    const partIds = new Set(bookables.flatMap(({ relatedBookableIds }) => relatedBookableIds));
    const halls = bookables.filter((one) => isLetByTime(one) && one.type !== 'resource' && !partIds.has(one.id));
    form.setValue(
      'bookableIds',
      halls.map(({ id }) => id),
      { shouldDirty: true },
    );
  }

  return (
    <FormDialog
      title={season.id ? 'Runde bearbeiten' : 'Neue Runde'}
      size="large"
      {...{ form, onClose }}
      onSubmit={async (body) => {
        const saved = await save.mutateAsync({ params, body });
        onSaved?.(saved);
      }}
    >
      <TextField name="name" placeholder="Etwa „Wintersaison“" />
      <FieldRow>
        <DateField name="firstDay" isRequired />
        <DateField name="lastDay" isRequired />
        <DateField name="applyUntil" isRequired hint="Bis dahin beantragen Vereine im Portal." />
      </FieldRow>
      <MultiSelectField
        name="bookableIds"
        options={rooms}
        hint={
          <div className="row">
            <span className="grow">Die Teile einer Halle gehören dazu.</span>
            <Button size="small" variant="minimal" text="Alle Räume wählen" onClick={chooseAllRooms} />
          </div>
        }
      />
      <RanksField />
      <h3>Zeiten, die vergeben werden</h3>
      <ListField
        name="hours"
        noun="Zeitfenster"
        emptyText="Vergeben werden die Öffnungszeiten der Räume."
        newEntry={() => ({ bookableIds: [], weekdays: [1, 2, 3, 4, 5], startTime: '16:00', endTime: '22:00' })}
      >
        {(path) => <WindowFields path={path} rooms={rooms} roomsPlaceholder="Alle Räume ohne eigenes Zeitfenster" />}
      </ListField>
      <FieldRow>
        <SelectField name="stepMinutes" label="Eine Zeit beginnt" options={STEPS} />
        <div className="stack grow">
          <SwitchField name="skipsPublicHolidays" />
          <SwitchField name="skipsHolidayPeriods" />
        </div>
      </FieldRow>
      <TextAreaField name="appealText" hint="Steht am Ende jedes Bescheids." />
    </FormDialog>
  );
}
