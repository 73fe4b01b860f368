/** The text of a club's notice. It is frozen at publication, and typeset whenever it is asked for. */

import { group as groupBy } from 'd3-array';
import { pick, sumBy } from 'es-toolkit';
import { addressFields, issuerOf } from '#backend/accounting/documents/letter.ts';
import { keepLines } from '#backend/booking/lettings/letters.ts';
import { sumDeposits } from '#backend/booking/records/price-lines.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { escapeHtml } from '#backend/platform/templates.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { describeSlot, presentGrant, sumPrices, type Grant } from './dates.ts';
import type { Outcome } from './preview.ts';
import type { NoticeLetter } from './tables.ts';

const paragraph = (text: string): string => `<p>${keepLines(text)}</p>`;
const heading = (text: string): string => `<h2 style="margin-top: 10pt">${escapeHtml(text)}</h2>`;

function writeRow(cells: readonly string[], tag = 'td'): string {
  const styles = ['width: 24%', 'width: 48%', 'width: 12%; text-align: right', 'width: 16%; text-align: right'];
  return `<tr>${cells.map((cell, index) => `<${tag} style="${styles[index]}">${cell}</${tag}>`).join('')}</tr>`;
}

function writeGrantRow(catalogue: Catalogue, grant: Grant): string {
  const { group, time, firstDay, lastDay, dateCount, priceEur } = presentGrant(catalogue, grant);
  const seriesId = grant.dates[0]?.recurringBookingId;
  const period = firstDay && lastDay ? `${formatDate(firstDay)} bis ${formatDate(lastDay)}` : 'Kein Termin ist frei.';
  const note = `<br><small>${period}${seriesId ? ` · Serie ${seriesId}` : ''}</small>`;
  return writeRow([escapeHtml(group) || '–', escapeHtml(time) + note, String(dateCount), formatEuros(priceEur)]);
}

function writeSkips(catalogue: Catalogue, { slot, skips }: Grant): string {
  const reasons = [...groupBy(skips, ({ reason }) => reason.replace(/\.$/, ''))].map(
    ([reason, days]) => `${days.map(({ date }) => formatDate(date)).join(', ')} (${reason})`,
  );
  const text = `<b>${escapeHtml(describeSlot(catalogue, slot))}:</b> ${escapeHtml(reasons.join('; '))}`;
  return `<p style="font-size: 9pt">${text}</p>`;
}

function writeGrants(catalogue: Catalogue, grants: readonly Grant[]): string[] {
  if (grants.length === 0) return [paragraph('Leider können wir Ihnen in dieser Saison keine Zeit zuteilen.')];
  const dates = grants.flatMap((grant) => grant.dates);
  const [cents, depositCents] = [sumBy(grants, sumPrices), sumBy(dates, sumDeposits)];
  const total = ['Zusammen', '', String(dates.length), formatCents(cents)].map((cell) => `<b>${cell}</b>`);
  const withSkips = grants.filter(({ skips }) => skips.length > 0);
  return [
    heading('Zugeteilte Zeiten'),
    `<table><thead>${writeRow(['Gruppe', 'Zeit und Ort', 'Termine', 'Entgelt'], 'th')}</thead><tbody>`,
    ...grants.map((grant) => writeGrantRow(catalogue, grant)),
    `${writeRow(total)}</tbody></table>`,
    cents > 0 ? paragraph('Die Entgelte sind Endbeträge. Dieses Schreiben ist keine Rechnung.') : '',
    depositCents > 0 ? paragraph(`Hinzu kommen ${formatCents(depositCents)} als Kaution.`) : '',
    withSkips.length > 0 ? heading('Termine, die entfallen') : '',
    ...withSkips.map((grant) => writeSkips(catalogue, grant)),
  ];
}

function writeRefusals(refusals: Outcome['refusals']): string[] {
  if (refusals.length === 0) return [];
  return [
    heading('Wünsche, die wir nicht oder nicht ganz erfüllen können'),
    ...refusals.map(({ wish: { group, timesPerWeek, minutes }, reason }) => {
      const title = `${group || 'Ihr Wunsch'}, ${timesPerWeek} × ${minutes} Minuten pro Woche`;
      return `<p><b>${escapeHtml(title)}</b><br>${keepLines(reason)}</p>`;
    }),
    paragraph(
      'Diese Wünsche stehen auf der Warteliste. Wird eine passende Zeit zurückgegeben, bieten wir sie in der Reihenfolge der Ränge an.',
    ),
  ];
}

export function writeNotice(
  tenant: TenantRecord,
  catalogue: Catalogue,
  season: SeasonRecord,
  { customer, grants, refusals }: Outcome,
  timeIssued: number,
): NoticeLetter {
  const customerId = customerIdOf(customer.pk);
  const period = `vom ${formatDate(season.firstDay)} bis zum ${formatDate(season.lastDay)}`;
  const parts = [
    `<h1>Bescheid: ${escapeHtml(season.name)}</h1>`,
    paragraph('Guten Tag,'),
    paragraph(`über Ihren Antrag auf Zeiten ${period} haben wir wie folgt entschieden.`),
    ...writeGrants(catalogue, grants),
    ...writeRefusals(refusals),
    ...(season.appealText ? [heading('Rechtsbehelfsbelehrung'), paragraph(season.appealText)] : []),
    paragraph(`Mit freundlichen Grüßen\n${tenant.name}`),
  ];
  return {
    html: parts.join(''),
    sheet: {
      name: `Bescheid ${customerId}`,
      timeIssued,
      issuer: issuerOf(tenant),
      recipient: pick(customer, addressFields),
      facts: [
        ['Kundennummer', customerId],
        ['Datum', formatDate(timeIssued)],
        ['Auskunft', tenant.contactName],
        ['Telefon', tenant.phone],
      ],
    },
  };
}
