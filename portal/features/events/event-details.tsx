import type { ReactNode } from 'react';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatEventPlace } from '#common/domain/events.ts';
import { formatDay } from '#common/domain/format.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { PlaceOnMap } from '../map/place-on-map.tsx';
import { ContactLines, TenantContact } from '../offers/tenant-contact.tsx';

interface Props {
  event: PublicEvent;
}

export function Agenda({ event: { schedules: days } }: Props): ReactNode {
  if (days.length === 0) return null;
  return (
    <Section title="Agenda">
      {days.map(({ id, date, time, description, schedules }) => {
        const heading = [date && formatDay(date), time && `${time} Uhr`, description].filter(Boolean).join(' · ');
        return (
          <div key={id} className="stack-small">
            {heading && <h3>{heading}</h3>}
            <ol className="agenda">
              {schedules.map((point) => (
                <li key={point.id}>
                  <strong>{point.time}</strong>
                  <span className="lines">{point.description}</span>
                </li>
              ))}
            </ol>
          </div>
        );
      })}
    </Section>
  );
}

function Person({ image, children }: { image: string; children: ReactNode }): ReactNode {
  return (
    <div className="person">
      <Picture src={image} sizes="3.5rem" icon="user" />
      {children}
    </div>
  );
}

export function Speakers({ event: { speakers } }: Props): ReactNode {
  if (speakers.length === 0) return null;
  return (
    <Section title="Mitwirkende">
      <ul className="columns">
        {speakers.map(({ id, name, image }) => (
          <li key={id}>
            <Person image={image}>
              <strong>{name}</strong>
            </Person>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Gallery({ event: { images } }: Props): ReactNode {
  if (images.length === 0) return null;
  return (
    <Section title="Bilder">
      <ul className="gallery">
        {images.map((image, index) => (
          <li key={index}>
            <a href={image} target="_blank" rel="noreferrer" aria-label={`Bild ${index + 1} in voller Größe öffnen`}>
              <Picture src={image} sizes="(width < 36rem) 45vw, 14rem" icon="calendar" />
            </a>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Venue({ event }: Props): ReactNode {
  const { room, url, phoneNumber, emailAddress, name } = event.eventLocation;
  const { additional, coordinates } = event.eventAddress;
  const address = [formatEventPlace(event), additional].filter(Boolean).join(', ');
  if (!(address || room || url || coordinates)) return null;
  return (
    <Section title="Veranstaltungsort">
      <ContactLines name={room} address={address} phone={phoneNumber} mail={emailAddress} />
      {url && (
        <IconLine icon="link">
          <a href={url} target="_blank" rel="noreferrer">
            {event.format === 0 ? 'Website der Veranstaltung' : 'Link zur Online-Teilnahme'}
          </a>
        </IconLine>
      )}
      <PlaceOnMap title={name || event.information.name} coordinates={coordinates} />
    </Section>
  );
}

export function Organizer({ event: { eventOrganizer: organizer, tenantId } }: Props): ReactNode {
  if (!organizer.name && !organizer.addContactPerson) return <TenantContact tenantId={tenantId} />;
  return (
    <Section title="Veranstalter">
      {organizer.name && <p>{organizer.name}</p>}
      {organizer.addContactPerson && (
        <Person image={organizer.contactPersonImage}>
          <ContactLines
            name={organizer.contactPersonName}
            phone={organizer.contactPersonPhoneNumber}
            mail={organizer.contactPersonEmailAddress}
          />
        </Person>
      )}
    </Section>
  );
}
