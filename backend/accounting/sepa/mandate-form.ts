/** The form on which a customer grants a mandate. It has the usual wording of a SEPA Core mandate. */

import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import { renderTemplate } from '#backend/platform/templates.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { Problem } from '#common/errors.ts';
import { explainMissingSettings, readBankAccounts, readTownAccount } from '../bank-accounts/mandates.ts';
import { issuerOf } from '../documents/letter.ts';
import { renderPdf } from '../documents/pdf/renderer.ts';
import { findLogo } from '../documents/templates.ts';

const TITLE = 'SEPA-Lastschriftmandat';

const FORM = `<h1>${TITLE}</h1>
<p>Zahlungsempfänger: {{ creditor }}, {{ address }}<br>Gläubiger-Identifikationsnummer: {{ creditorId }}<br>
Mandatsreferenz: {{ reference }}<br>Zahlungsart: wiederkehrende Zahlung</p>
<p>Ich ermächtige (Wir ermächtigen) den Zahlungsempfänger, Zahlungen von meinem (unserem) Konto mittels Lastschrift einzuziehen.
Zugleich weise ich mein (weisen wir unser) Kreditinstitut an, die vom Zahlungsempfänger auf mein (unser) Konto gezogenen
Lastschriften einzulösen.</p>
<p>Hinweis: Ich kann (Wir können) innerhalb von acht Wochen, beginnend mit dem Belastungsdatum, die Erstattung des belasteten
Betrages verlangen. Es gelten dabei die mit meinem (unserem) Kreditinstitut vereinbarten Bedingungen.</p>
<p>Jede Lastschrift wird mindestens {{ notice }} vorher auf der Rechnung angekündigt.</p>
<table style="width:100%">{% for field in fields %}
<tr><td style="width:100%"><small>{{ field.label }}</small><br>{{ field.value }}<br></td></tr>{% endfor %}
</table>
<p style="margin-top:8px">Bitte senden Sie das Mandat unterschrieben an uns zurück.</p>`;

/** What is on file is filled in. A mandate that has been signed keeps its reference, so that a lost form can be signed again. */
export async function typesetMandateForm(context: TenantContext, customer: CustomerRow): Promise<Download> {
  const { db, tenant } = context;
  const detail = explainMissingSettings(tenant, true);
  if (detail) throw new Problem('bank.notPossible', { detail });
  const account = (await readBankAccounts(context, [customer.pk])).get(customer.pk);
  const { creditorId, debitNoticeDays, logoUrl } = tenant.settings;
  const [issuer, customerId, now] = [issuerOf(tenant), customerIdOf(customer.pk), Date.now()];
  const fields = {
    Kontoinhaber: account?.holder ?? bookerNameOf(customer),
    'Straße und Hausnummer, Postleitzahl und Ort': [customer.street, `${customer.zipCode} ${customer.location}`.trim()]
      .filter(Boolean)
      .join(', '),
    IBAN: formatIban(account?.iban ?? ''),
    'Kreditinstitut (außerhalb des Europäischen Wirtschaftsraums auch BIC)': '',
    'Ort, Datum und Unterschrift': '',
  };
  const html = await renderTemplate(FORM, {
    creditor: readTownAccount(tenant).holder,
    address: issuer.location,
    creditorId,
    reference: account?.mandateReference ?? 'wird mit der ersten Rechnung mitgeteilt',
    notice: formatCount(debitNoticeDays, 'Tag', 'Tage'),
    fields: Object.entries(fields).map(([label, value]) => ({ label, value: value || '\u00a0' })),
  });
  const facts: [string, string][] = [
    ['Datum', formatDate(now)],
    ['Kundennummer', customerId],
    ['Auskunft', tenant.contactName],
    ['Telefon', tenant.phone],
  ];
  const logo = await findLogo(db, logoUrl);
  const content = await renderPdf({
    sheet: { name: TITLE, timeIssued: now, issuer, recipient: customer, facts },
    html,
    logo: logo ? await readBlob(db, logo.pk) : null,
  });
  if (!content) throw new Error('Das Mandat konnte nicht gesetzt werden.');
  return { fileName: `${TITLE} ${customerId}.pdf`, content };
}
