import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { EventFields } from '#common/api/offers/events.ts';
import { priceLabel } from '#common/domain/price-labels.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { entriesAfterToggle, Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import {
  Chip,
  FieldRow,
  MoneyField,
  NumberField,
  SwitchField,
  TextField,
  usePermissions,
} from '#desktop/renderer/kit.ts';
import { useBookables } from '../../bookables/form-values.ts';
import { editHref } from '../../bookables/kinds.ts';
import { RegistrationFields } from '../fields.tsx';
import { useEventValues } from '../form-values.ts';

const Category = EventFields.properties.attendees.properties.priceCategories.items;

const newCategory = (): EventFields['attendees']['priceCategories'][number] => ({ id: '', name: '', price: 0 });

function Tickets({ eventId }: { eventId: string }): ReactNode {
  const tickets = useBookables().filter((ticket) => ticket.eventId === eventId);
  const opensTickets = usePermissions().mayOpen('tickets');
  if (tickets.length === 0) return null;
  return (
    <>
      <div>
        <h3>Tickets</h3>
        <div className="muted">Pflichtfelder, Stornofrist und ein eigenes Kontingent stellen Sie am Ticket ein.</div>
      </div>
      {tickets.map((ticket) => (
        <div key={ticket.id} className="row">
          {opensTickets ? <Link to={editHref(ticket)}>{ticket.title}</Link> : <span>{ticket.title}</span>}
          {priceLabel(ticket).price}
          {!ticket.isPublic && <Chip tone="warning">nicht öffentlich</Chip>}
          {!ticket.isBookable && <Chip tone="warning">nicht buchbar</Chip>}
        </div>
      ))}
    </>
  );
}

export function AttendeesStep(): ReactNode {
  const { setValue } = useFormContext();
  const { id, attendees } = useEventValues();
  return (
    <>
      <SwitchField
        name="attendees.publicEvent"
        hint="Ausgeschaltet weist das Portal darauf hin, dass sie sich an einen geschlossenen Kreis richtet."
      />
      <RegistrationFields needsLimit />
      <Toggle
        name="attendees.free"
        onToggle={(isFree) =>
          setValue(
            'attendees.priceCategories',
            entriesAfterToggle(!isFree, attendees.priceCategories, Category, newCategory()),
          )
        }
      />
      {!attendees.free && (
        <ListField name="attendees.priceCategories" noun="Preiskategorie" newEntry={newCategory}>
          {(path) => (
            <FieldRow>
              <TextField name={`${path}.name`} placeholder="etwa Erwachsene oder Ermäßigt" />
              <MoneyField name={`${path}.price`} label="Preis (brutto)" />
            </FieldRow>
          )}
        </ListField>
      )}
      {(!attendees.free || attendees.priceValueAddedTax !== 0) && (
        <NumberField name="attendees.priceValueAddedTax" unit="%" />
      )}
      {id && <Tickets eventId={id} />}
    </>
  );
}
