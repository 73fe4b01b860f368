/** The contract as a letter from the tenant's template. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pick } from 'es-toolkit';
import { addressFields, issuerOf } from '#backend/accounting/documents/letter.ts';
import { renderPdf } from '#backend/accounting/documents/pdf/renderer.ts';
import { findLogo } from '#backend/accounting/documents/templates.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { escapeHtml, Html, renderSubmitted, unknownNamesIn } from '#backend/platform/templates.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { contractPlaceholders, USUAL_CONTRACT_TITLE } from '#common/domain/lettings.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { listNamedQuestions, listSampleFields } from '#common/domain/questions.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { listTemplateFields } from '../records/answers.ts';
import { describeItems, describePlaces, priceCentsOf, type BookingRecord } from '../records/record.ts';

export const builtInContract = readFileSync(join(packageRoot, 'resources', 'templates', 'contract.html'), 'utf8');

type Addressee = Pick<BookingRecord, 'id' | (typeof addressFields)[number]>;

export const nameContract = ({ settings }: TenantRecord): string => settings.contractTitle || USUAL_CONTRACT_TITLE;

export const keepLines = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');

interface LetterText {
  title: string;
  html: string;
  time?: number;
  /** Printed as a QR code. */
  link?: string;
  isSample?: boolean;
}

/** Sets HTML on the tenant's letterhead. It takes a second or two, so hold no lock meanwhile. */
export async function typesetLetter(
  { db, tenant }: TenantContext,
  addressee: Addressee,
  { title, html, time = Date.now(), link, isSample }: LetterText,
): Promise<Buffer> {
  const logo = await findLogo(db, tenant.settings.logoUrl);
  const pdf = await renderPdf({
    sheet: {
      name: `${title} ${addressee.id}`,
      timeIssued: time,
      issuer: issuerOf(tenant),
      recipient: pick(addressee, addressFields),
      facts: [
        ['Buchung', addressee.id],
        ['Datum', formatDate(time)],
        ['Auskunft', tenant.contactName],
        ['Telefon', tenant.phone],
      ],
      link,
    },
    html,
    logo: logo ? await readBlob(db, logo.pk) : null,
    isSample,
  });
  if (pdf) return pdf;
  throw fieldProblem(
    'contractTemplate',
    'Die Vorlage lässt sich nicht setzen. Bitte prüfen Sie ihre Tabellen und Bilder.',
  );
}

interface Particulars {
  addressee: Addressee;
  booked: Record<'angebot' | 'ort' | 'zeitraum' | 'summe', string>;
  depositCents: Cents;
  optionUntil: LocalDate | null;
  agreements: string;
}

function fillContract(
  tenant: TenantRecord,
  { addressee, booked, ...terms }: Particulars,
  felder: Record<string, string>,
): Promise<string> {
  const { id, name, company, street, zipCode, location } = addressee;
  const values: Record<keyof typeof contractPlaceholders, string | Html> = {
    ...booked,
    titel: nameContract(tenant),
    datum: formatDate(Date.now()),
    name,
    firma: company,
    anschrift: [street, `${zipCode} ${location}`.trim()].filter(Boolean).join(', '),
    buchungsnummer: id,
    kaution: terms.depositCents > 0 ? formatCents(terms.depositCents) : '',
    option: terms.optionUntil ? formatDate(terms.optionUntil) : '',
    vereinbarungen: terms.agreements && new Html(keepLines(terms.agreements)),
    absender: tenant.name,
    ansprechperson: tenant.contactName,
  };
  return renderSubmitted(
    tenant.settings.contractTemplate || builtInContract,
    { ...values, felder },
    'contractTemplate',
  );
}

export async function typesetContract(
  context: TenantContext,
  booking: BookingRecord,
  terms: Omit<Particulars, 'addressee' | 'booked'>,
): Promise<Buffer> {
  const booked = {
    angebot: describeItems(booking),
    ort: describePlaces(booking),
    zeitraum: formatPeriod(booking),
    summe: formatCents(priceCentsOf(booking)),
  };
  const fields = listTemplateFields(listNamedQuestions(context.tenant.settings.contractTemplate), booking.answers);
  const html = await fillContract(context.tenant, { ...terms, addressee: booking, booked }, fields);
  return typesetLetter(context, booking, { title: nameContract(context.tenant), html });
}

const SAMPLE: Particulars = {
  addressee: {
    id: 'MUST-ER23',
    name: 'Erika Mustermann',
    company: '',
    street: 'Lindenweg 12',
    zipCode: '01234',
    location: 'Musterstadt',
  },
  booked: {
    angebot: 'Großer Saal',
    ort: 'Marktplatz 1',
    zeitraum: 'Sa., 12.06.2027, 14:00–23:00 Uhr',
    summe: '320,00 €',
  },
  depositCents: 20_000,
  optionUntil: '2027-01-31',
  agreements: 'Musik im Freien endet um 22 Uhr.',
};

/** A misspelt placeholder would leave a gap in a contract, so it is refused like any other fault. */
export async function checkContractTemplate(tenant: TenantRecord): Promise<string> {
  const html = await fillContract(tenant, SAMPLE, listSampleFields(tenant.settings.contractTemplate));
  const [unknown] = await unknownNamesIn(tenant.settings.contractTemplate, { ...contractPlaceholders, felder: {} });
  if (unknown)
    throw fieldProblem('contractTemplate', `Zeile ${unknown.line}: Den Platzhalter „${unknown.name}“ gibt es nicht.`);
  return html;
}

export async function typesetSample(context: TenantContext, draft: Partial<TenantRecord['settings']>): Promise<Buffer> {
  const tenant = { ...context.tenant, settings: { ...context.tenant.settings, ...draft } };
  const html = await checkContractTemplate(tenant);
  return typesetLetter(context, SAMPLE.addressee, { title: nameContract(tenant), html, isSample: true });
}
