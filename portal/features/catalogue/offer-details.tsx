import { useQueries } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatCount, formatDay, formatEuros } from '#common/domain/format.ts';
import { categoryLabel, describeCategoryRange } from '#common/domain/price-labels.ts';
import { localDateOf } from '#common/domain/time.ts';
import { formatWeekdays } from '#common/domain/weekdays.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { RichText } from '#portal/components/rich-text.tsx';
import { Notice } from '#portal/components/states.tsx';
import { useInstance } from '#portal/instance.ts';
import { useNow } from '../availability/use-free-times.ts';
import { FeeList } from '../fees/fee-list.tsx';
import type { Fees } from '../fees/use-fees.ts';
import { PlaceOnMap } from '../map/place-on-map.tsx';
import { Documents, Features } from '../offers/detail-parts.tsx';
import { OfferPrice, Price } from '../offers/price.tsx';
import { offerQuery } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';

const SPECIAL_DATES_SHOWN = 8;

function Prices({ offer, fees: { terms } }: { offer: Offer; fees: Fees }): ReactNode {
  const { priceCategories, priceType, depositEur, cancellationDeadlineHours: deadline } = offer;
  const cancellation = (
    <p>
      Sie können bis {deadline ? `${formatCount(deadline, 'Stunde', 'Stunden')} vor` : 'zum'} Beginn selbst stornieren.
    </p>
  );
  if (terms?.schedule)
    return (
      <Section title="Preise und Bedingungen">
        <FeeList terms={terms} />
        <div className="muted small">{cancellation}</div>
      </Section>
    );
  // The offer's own list must not show while the schedule that replaces it is loading.
  if (!terms && offer.startingFee) return null;
  if (priceCategories.every(({ priceEur }) => priceEur === 0) && !deadline && !depositEur) return null;
  return (
    <Section title="Preise und Bedingungen">
      <dl className="facts">
        {priceCategories.map((category, index) => {
          const label = categoryLabel(offer, category);
          return (
            <div key={index}>
              <dt>{describeCategoryRange(offer, category) || (index > 0 ? 'sonst' : 'Preis')}</dt>
              <dd>
                <Price label={label} />
                {label.tax && <div className="muted small">{label.tax}</div>}
              </dd>
            </div>
          );
        })}
        {depositEur > 0 && !offer.isFreeForViewer && (
          <div>
            <dt>
              Kaution
              <div className="muted small">wird nach der Nutzung erstattet</div>
            </dt>
            <dd>{formatEuros(depositEur)}</dd>
          </div>
        )}
      </dl>
      <div className="muted small">
        {offer.chargeStartedUnits && priceType === 'per-hour' && <p>Jede angefangene Stunde wird voll berechnet.</p>}
        {offer.chargeStartedUnits && priceType === 'per-day' && <p>Jeder angefangene Tag wird voll berechnet.</p>}
        {cancellation}
      </div>
    </Section>
  );
}

function OpeningHours({ offer }: { offer: Offer }): ReactNode {
  const today = localDateOf(useNow());
  const weekly = offer.isOpeningHoursRelated ? offer.openingHours : [];
  const special = (offer.isSpecialOpeningHoursRelated ? offer.specialOpeningHours : [])
    .flatMap(({ date, ...hours }) => (date && date >= today ? [{ date, ...hours }] : []))
    .toSorted((a, b) => a.date.localeCompare(b.date))
    .slice(0, SPECIAL_DATES_SHOWN);
  const rows = [
    ...weekly.map(({ weekdays, startTime, endTime }) => [formatWeekdays(weekdays), `${startTime}–${endTime} Uhr`]),
    ...(offer.isClosedOnPublicHolidays ? [['An Feiertagen', 'geschlossen']] : []),
    ...(offer.isClosedInHolidayPeriods ? [['In den Ferien', 'geschlossen']] : []),
    ...special.map(({ date, startTime, endTime }) => [
      formatDay(date),
      startTime === endTime ? 'geschlossen' : `${startTime}–${endTime} Uhr`,
    ]),
  ];
  if (rows.length === 0) return null;
  return (
    <Section title="Öffnungszeiten">
      <dl className="facts">
        {rows.map(([days, hours], index) => (
          <div key={index}>
            <dt>{days}</dt>
            <dd>{hours}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

function Relatives({ offer }: { offer: Offer }): ReactNode {
  const ids = [...(offer.parent ? [offer.parent] : []), ...offer.relatedBookableIds];
  const relatives = useQueries({ queries: ids.map(offerQuery) }).flatMap(({ data }) => data ?? []);
  if (relatives.length === 0) return null;
  return (
    <Section title={offer.parent ? 'Auch buchbar' : 'Auch in Teilen buchbar'}>
      <ul className="divided">
        {relatives.map((relative) => (
          <li key={relative.id} className="row apart">
            <Link to="/bookable-detail/$id" params={{ id: relative.id }}>
              {relative.title}
            </Link>
            <OfferPrice offer={relative} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Whereabouts({ offer: { title, location, coordinates } }: { offer: Offer }): ReactNode {
  if (!useInstance()?.mapTileUrl || coordinates?.latitude == null || coordinates.longitude == null) return null;
  return (
    <Section title="Lage">
      {location && <IconLine icon="pin">{location}</IconLine>}
      <PlaceOnMap title={title} coordinates={coordinates} />
    </Section>
  );
}

/** On a phone the panel comes right after the description; on a wide screen it stands beside everything. */
export function OfferDetails({ offer, fees, panel }: { offer: Offer; fees: Fees; panel: ReactNode }): ReactNode {
  return (
    <>
      <div className="detail-intro stack">
        {offer.description && <RichText html={offer.description} />}
        <Features flags={offer.flags} />
        {offer.bookingNotes && (
          <Notice title="Hinweise zur Buchung">
            <RichText html={offer.bookingNotes} />
          </Notice>
        )}
      </div>
      {panel}
      <div className="detail-rest stack">
        <Prices {...{ offer, fees }} />
        <OpeningHours offer={offer} />
        <Documents attachments={offer.attachments} />
        <Relatives offer={offer} />
        <Whereabouts offer={offer} />
        <TenantContact tenantId={offer.tenantId} />
      </div>
    </>
  );
}
