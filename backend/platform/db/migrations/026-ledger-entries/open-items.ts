/** Fills the open items from the converted charges and credits, a range of customers at a time. */

import { chunk, uniq } from 'es-toolkit';
import type { Knex } from 'knex';

const CUSTOMERS_PER_BATCH = 200;

interface Total {
  tenantId: string;
  customerPk: number;
  itemKey: string;
  firstPk: number;
  cents: number;
  timeUsed: number;
  contactName: string | null;
  number?: string | null;
  dueDate?: string | null;
  timeIssued?: number | null;
  recipientName?: string | null;
}

const OF_SOURCES = `MIN(timeUsed) AS timeUsed, MIN(NULLIF(IF(company = '', name, company), '')) AS contactName`;

const CLAIMS = `SELECT MIN(charges.tenantId) AS tenantId, charges.customerPk, charges.itemKey, MIN(charges.pk) AS firstPk,
    CAST(SUM(charges.openCents) AS SIGNED) AS cents, MIN(number) AS number, MIN(dueDate) AS dueDate, MIN(timeIssued) AS timeIssued,
    MIN(recipientName) AS recipientName, ${OF_SOURCES}
  FROM charges JOIN charge_sources ON charge_sources.pk = sourcePk LEFT JOIN documents ON documents.pk = documentPk
  WHERE charges.customerPk BETWEEN ? AND ? AND charges.itemKey IS NOT NULL GROUP BY charges.customerPk, charges.itemKey`;

const CREDITS = `SELECT MIN(tenantId) AS tenantId, customerPk, itemKey, -MIN(pk) AS firstPk,
    CAST(SUM(expectedCents - creditCents) AS SIGNED) AS cents, ${OF_SOURCES}
  FROM charge_sources WHERE customerPk BETWEEN ? AND ? AND itemKey IS NOT NULL GROUP BY customerPk, itemKey`;

/** Swedish writes a date as `2027-03-01`. */
const days = new Intl.DateTimeFormat('sv-SE', { timeZone: 'Europe/Berlin' });

function listWords(text: string): string[] {
  const words = [...text.toLowerCase().split(/\s+/), ...text.toLowerCase().split(/[^\p{L}\p{N}]+/u)].filter(Boolean);
  return uniq(words.map((word) => Array.from(word).slice(0, 32).join('')));
}

export async function collectOpenItems(session: Knex): Promise<void> {
  for (let lastPk = 0; ;) {
    const customers = await session<{ pk: number; name: string; company: string }>('customers')
      .where('pk', '>', lastPk)
      .orderBy('pk')
      .limit(CUSTOMERS_PER_BATCH)
      .select('pk', 'name', 'company');
    if (customers.length === 0) return;
    const range = [lastPk + 1, (lastPk = customers.at(-1)?.pk ?? 0)];
    const read = async (sql: string): Promise<Total[]> => ((await session.raw(sql, range)) as [Total[]])[0];
    for (const totals of chunk([...(await read(CLAIMS)), ...(await read(CREDITS))], 1000)) {
      const entries = totals.map(
        ({ tenantId, customerPk, itemKey, firstPk, cents, timeUsed, number = null, ...total }) => {
          const { name = '', company = '' } = customers.find(({ pk }) => pk === customerPk) ?? {};
          const kind = cents < 0 ? 'refund' : itemKey.startsWith('U') ? 'unbilled' : 'due';
          const item = {
            id: `${customerPk}:${itemKey}`,
            tenantId,
            customerPk,
            kind,
            dueDate: kind === 'due' ? (total.dueDate ?? days.format(timeUsed)) : null,
            number,
            name: total.recipientName ?? total.contactName ?? (company || name),
            timeSince: total.timeIssued ?? timeUsed,
            firstPk,
            cents,
          };
          const words = listWords([item.name, name, company, number?.split('-').at(-1)].join(' '));
          return { item, words: words.map((word) => ({ tenantId, word, itemId: item.id })) };
        },
      );
      // What an interrupted run has stored is passed over.
      await session('open_items')
        .insert(entries.map(({ item }) => item))
        .onConflict()
        .ignore();
      const words = entries.flatMap((entry) => entry.words);
      if (words.length > 0) await session('open_item_words').insert(words).onConflict().ignore();
    }
  }
}
