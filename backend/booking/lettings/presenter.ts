import { pick } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BookingFile, Contract, Letting, ListedLetting, Papers } from '#common/api/booking/lettings.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { listReadings } from '../records/price-lines.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { presentPublicStatus } from '../self-service/presenter.ts';
import { describeTerms } from './contracts.ts';
import { countDeposits, loadOwnSources } from './money.ts';
import { proposeProtocol } from './protocols.ts';
import { findObstacle, previewStatement } from './statements.ts';
import { findFiles, findLettings, getLetting, type FileRecord, type LetBooking } from './store.ts';

export const presentFile = (file: FileRecord): BookingFile => ({
  ...pick(file, ['id', 'name', 'kind', 'mediaType', 'size', 'timeCreated']),
  isShared: Boolean(file.isShared),
  isOfFormerBooker: file.formerCustomerPk !== null,
});

const presentContract = ({ booking, letting: { contract } }: LetBooking): Contract | null =>
  contract && {
    ...pick(contract, ['title', 'fileId', 'agreements', 'timeIssued', 'depositEur', 'timeAccepted', 'acceptedBy']),
    isOutdated: contract.terms !== describeTerms(booking),
  };

export async function presentLetting(context: TenantContext, booking: BookingRecord): Promise<Letting> {
  const { db } = context;
  const [catalogue, letting] = [await catalogueOf(db), await getLetting(db, booking)];
  const whole = { catalogue, booking, letting };
  const sources = await loadOwnSources(db, booking);
  const isPreview = letting.timeReturned !== null && !letting.statement;
  return {
    ...pick(letting, ['optionUntil', 'timeHandedOver', 'timeReturned', 'version']),
    contract: presentContract(whole),
    depositEur: toEuros(countDeposits(catalogue, booking, sources)),
    protocol: letting.protocol ?? (await proposeProtocol(db, booking)),
    scheduledReadings: listReadings(booking).map(({ reading }) => reading.name),
    statement: isPreview ? await previewStatement(context, whole) : letting.statement,
    obstacle: isPreview ? findObstacle(whole) : null,
    files: (await findFiles(db, [booking.pk])).map(presentFile),
  };
}

export async function presentPapers(db: TenantDb, booking: BookingRecord): Promise<Papers> {
  const letting = await getLetting(db, booking);
  const files = await findFiles(db, [booking.pk]);
  return {
    booking: presentPublicStatus(await catalogueOf(db), { ...booking, optionUntil: letting.optionUntil }),
    optionUntil: letting.optionUntil,
    contract: presentContract({ booking, letting }),
    statement: letting.statement && !letting.statement.isOfFormerBooker ? letting.statement : null,
    files: files.filter(({ isShared }) => isShared).map((file) => pick(file, ['id', 'name'])),
  };
}

function findNextStep(entry: LetBooking): ListedLetting['nextStep'] {
  const { booking, letting } = entry;
  const contract = presentContract(entry);
  if (letting.statement || (letting.protocol && booking.state !== 'confirmed')) return 'keys';
  if (letting.timeReturned !== null) return 'statement';
  if (letting.timeHandedOver !== null) return 'return';
  if (contract ? contract.isOutdated : booking.state === 'requested') return 'contract';
  return contract?.timeAccepted === null ? 'acceptance' : 'handover';
}

export const presentListed = ({ booking, letting }: LetBooking): ListedLetting => ({
  ...pick(booking, ['phone', 'state', 'timeBegin', 'timeEnd']),
  bookingId: booking.id,
  name: bookerNameOf(booking),
  title: describeItems(booking),
  optionUntil: letting.optionUntil,
  nextStep: findNextStep({ booking, letting }),
  keysOut: (letting.protocol?.keys ?? [])
    .map(({ name, issued, returned }) => ({ name, count: issued - returned }))
    .filter(({ count }) => count > 0),
});

/** For the copy of a person's data, by the key of the booking. */
export async function exportLettings(db: TenantDb, bookings: readonly BookingRecord[]): Promise<Map<number, object>> {
  const pks = bookings.map(({ pk }) => pk);
  const [lettings, files] = [await findLettings(db, pks), await findFiles(db, pks)];
  const entries = bookings.map((booking): [number, object] => {
    const letting = lettings.get(booking.pk);
    const own = files.filter(({ bookingPk, formerCustomerPk }) => bookingPk === booking.pk && !formerCustomerPk);
    const steps = letting && {
      optionUntil: letting.optionUntil,
      contract: presentContract({ booking, letting }),
      ...(!letting.statement?.isOfFormerBooker &&
        pick(letting, ['timeHandedOver', 'timeReturned', 'protocol', 'statement'])),
    };
    return [booking.pk, { ...(steps && { letting: steps }), ...(own.length > 0 && { files: own.map(presentFile) }) }];
  });
  return new Map(entries);
}
