/** The settings of documents: their sample, and what is refused or warned of. */

import { pick } from 'es-toolkit';
import { readQuestionnaire } from '#backend/offers/question-tables.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { tenantContactColumns, tenantsTable } from '#backend/people/tenants/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Context, SignedIn } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { renderSubmitted, unknownNamesIn } from '#backend/platform/templates.ts';
import type { LetterDraft } from '#common/api/accounting/documents.ts';
import { buildCashReference, explainBadPattern } from '#common/domain/cash-reference.ts';
import {
  documentKindLabels,
  documentKinds,
  documentNumberOf,
  placeholders,
  prefixOf,
  type DocumentKind,
} from '#common/domain/documents.ts';
import { buildZeroRate, compactVatId } from '#common/domain/e-invoice.ts';
import { isIban } from '#common/domain/iban.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { listNamedQuestions, listSampleFields } from '#common/domain/questions.ts';
import { fillAddress, isWholeAddress } from '#common/domain/tenant-address.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { localYearOf } from './counts.ts';
import { askForExemption } from './exemption.ts';
import { issuerOf, letterOf, type Letter, type Line } from './letter.ts';
import { reverseLine } from './lines.ts';
import { renderPdf } from './pdf/renderer.ts';
import { templateValuesOf } from './pdf/values.ts';
import { findLogo, templateOf } from './templates.ts';

const SAMPLE_BOOKING = {
  bookingPk: 0,
  bookingId: 'MUST-ER23',
  period: 'Sa., 06.03.2027, 14:00–18:00 Uhr',
  budgetAccount: '',
  costCentre: '',
};

const SAMPLE_LINES: Line[] = [
  { ...SAMPLE_BOOKING, title: 'Großer Saal', amount: 1, taxRate: 0, grossCents: 12_000, taxCents: 0 },
  { ...SAMPLE_BOOKING, title: 'Stehtisch', amount: 4, taxRate: 19, grossCents: 2380, taxCents: 380 },
];

function sampleOf(tenant: TenantRecord, kind: DocumentKind): Letter {
  const now = Date.now();
  const numberOf = (of: DocumentKind): string => documentNumberOf(prefixOf(tenant.settings, of), localYearOf(now), 0);
  const recipient = {
    name: 'Erika Mustermann',
    company: 'Musterverein e. V.',
    street: 'Lindenweg 12',
    zipCode: '01234',
    location: 'Musterstadt',
    mail: '',
    customerId: 'K-00000',
  };
  const particulars = {
    invoice: { cashReference: buildCashReference(tenant.settings, localYearOf(now), 0) || undefined },
    receipt: { payment: { method: 'TRANSFER', timePaid: now } },
    cancellation: {
      lines: SAMPLE_LINES.map(reverseLine),
      refersTo: { kind: 'invoice', number: numberOf('invoice'), timeIssued: now },
    },
  } satisfies Record<DocumentKind, Partial<Letter>>;
  const zeroRate = buildZeroRate(tenant.settings.zeroRateKind, tenant.settings.taxExemptionText);
  const lines = SAMPLE_LINES.map((line) => (line.taxRate === 0 ? { ...line, zeroRate } : line));
  return letterOf(
    tenant,
    {
      kind,
      recipient,
      lines,
      fields: listSampleFields(templateOf(tenant.settings, kind)),
      ...particulars[kind],
    },
    numberOf(kind),
    now,
  );
}

/** The tenant that a form describes. Only who may save that form gets this far. */
function tenantOfDraft({ viewer }: SignedIn<Context>, { id, bank, ...draft }: LetterDraft): TenantRecord {
  const { permissions } = viewer;
  if (id ? !ownsTenant(permissions, id) : !permissions.allowCreateTenant) throw new Problem('auth.forbidden');
  const blank = { name: '', contactName: '', location: '', mail: '', phone: '', website: '' };
  const settings = { ...defaultTenantSettings, ...draft };
  return {
    id: id ?? '',
    version: 0,
    ...blank,
    ...pick(draft, tenantContactColumns),
    settings: {
      ...settings,
      ...fillAddress(settings, draft.location ?? ''),
      applications: [{ id: 'invoice', active: true, ...bank }],
    },
  };
}

async function assertTemplateWorks(tenant: TenantRecord, kind: DocumentKind): Promise<void> {
  await renderSubmitted(templateOf(tenant.settings, kind), templateValuesOf(sampleOf(tenant, kind)), `${kind}Template`);
}

async function renderSample({ db }: Context, tenant: TenantRecord, kind: DocumentKind): Promise<Buffer> {
  await assertTemplateWorks(tenant, kind);
  const files = db.forTenant(tenant.id);
  const logo = await findLogo(files, tenant.settings.logoUrl);
  const pdf = await renderPdf({
    letter: sampleOf(tenant, kind),
    template: templateOf(tenant.settings, kind),
    logo: logo ? await readBlob(files, logo.pk) : null,
    isSample: true,
  });
  if (pdf) return pdf;
  throw fieldProblem(
    `${kind}Template`,
    'Die Vorlage lässt sich nicht setzen. Bitte prüfen Sie ihre Tabellen und Bilder.',
  );
}

export const previewDocument = (context: SignedIn<Context>, draft: LetterDraft, kind: DocumentKind): Promise<Buffer> =>
  renderSample(context, tenantOfDraft(context, draft), kind);

/** Refuses settings with which documents would be broken, or could not be told apart. */
export async function assertDocumentSettings(tenant: TenantRecord, stored = defaultTenantSettings): Promise<void> {
  const { settings } = tenant;
  const fault = explainBadPattern(settings.cashReferencePattern);
  if (fault) throw fieldProblem('cashReferencePattern', fault);
  for (const kind of ['receipt', 'invoice'] as const) {
    if (settings[`${kind}Template`] !== stored[`${kind}Template`]) await assertTemplateWorks(tenant, kind);
  }
  for (const kind of documentKinds.filter((candidate) => settings[`${candidate}NumberPrefix`])) {
    const twin = documentKinds.find(
      (other) => other !== kind && prefixOf(settings, other) === prefixOf(settings, kind),
    );
    if (!twin) continue;
    throw fieldProblem(`${kind}NumberPrefix`, `Dieses Präfix gilt schon für die Belegart ${documentKindLabels[twin]}.`);
  }
}

const compact = (number: string): string => number.replace(/[^\p{L}\d]/gu, '').toUpperCase();

/** Numbers must be unique per taxpayer, and the offices of one town are one taxpayer. */
async function sharedPrefixesOf({ db }: Context, { id, settings }: TenantRecord): Promise<string[]> {
  const others = (await db.shared(tenantsTable).whereNot({ id })).map(tenantOfRow);
  const ofSameTaxpayer = others.filter((other) =>
    (['taxNumber', 'vatId'] as const).some(
      (field) => settings[field] && compact(settings[field]) === compact(other.settings[field]),
    ),
  );
  const taken = ofSameTaxpayer.flatMap((other) => documentKinds.map((kind) => prefixOf(other.settings, kind)));
  return documentKinds.map((kind) => prefixOf(settings, kind)).filter((prefix) => taken.includes(prefix));
}

export async function warningsOf(context: SignedIn<Context>, draft: LetterDraft): Promise<string[]> {
  const tenant = tenantOfDraft(context, draft);
  const { taxNumber, vatId, iban } = issuerOf(tenant);
  const warnings = (await sharedPrefixesOf(context, tenant)).map(
    (prefix) =>
      `Ein anderer Mandant mit derselben Steuernummer verwendet das Präfix „${prefix}“. Nummern kämen doppelt vor.`,
  );
  if (!taxNumber && !vatId) warnings.push('Rechnungen brauchen nach § 14 UStG eine Steuernummer oder eine USt-IdNr.');
  if (vatId && !compactVatId(vatId)) warnings.push('Eine USt-IdNr. beginnt mit dem Land, etwa DE123456789.');
  if (draft.location && !isWholeAddress(tenant.settings))
    warnings.push('E-Rechnungen brauchen Straße, Postleitzahl und Ort. Sie stehen unter „Allgemeine Informationen“.');
  const question = draft.id && (await askForExemption(context.db.forTenant(tenant.id), tenant));
  if (question) warnings.push(question);
  if (iban && !isIban(iban)) warnings.push('Die IBAN ist ungültig. Rechnungen erhalten deshalb keinen GiroCode.');
  const { questions } = await readQuestionnaire(context.db.forTenant(tenant.id));
  for (const kind of ['receipt', 'invoice'] as const) {
    const template = templateOf(tenant.settings, kind);
    for (const id of listNamedQuestions(template).filter((named) => questions.every((one) => one.id !== named)))
      warnings.push(`Vorlage ${documentKindLabels[kind]}: Das eigene Feld „${id}“ ist unbekannt und bleibt leer.`);
    for (const { name, line } of await unknownNamesIn(template, { ...placeholders, felder: {} })) {
      warnings.push(
        `Vorlage ${documentKindLabels[kind]}, Zeile ${line}: Der Platzhalter „${name}“ ist unbekannt und bleibt leer.`,
      );
    }
  }
  return warnings;
}
