import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { utils, write } from 'xlsx';

/** A tenant with a hall at 10 € an hour and five stages, and the calls that import into it. */
export async function buildImportOffice({ owner, buildTenant }) {
  const office = await buildTenant();
  const { params } = office;
  const send =
    (kind, api = owner) =>
    (content, { simulate, ...options } = {}) =>
      api(`POST /api/{tenantId}/${kind}/import`, {
        params,
        query: { simulate },
        body: { ...options, file: new File([content], 'plan') },
      });
  return {
    ...office,
    hall: await office.buildBookable({
      title: 'Große Halle',
      allowRecurringBooking: true,
      priceType: 'per-hour',
      priceCategories: [{ priceEur: 10 }],
    }),
    stage: await office.buildBookable({ title: 'Bühne, klein', amount: 5 }),
    take: send('bookings'),
    takeAs: (api) => send('bookings', api),
    takeCustomers: send('customers'),
    takeOffers: send('bookables'),
    preview: (content, options) => send('bookings')(content, { ...options, simulate: true }),
    bookings: async () =>
      (await owner('GET /api/{tenantId}/bookings', { params })).toSorted((a, b) => a.timeBegin - b.timeBegin),
    undo: (id) => owner('POST /api/{tenantId}/imports/{id}/undo', { params: { ...params, id } }),
  };
}

/** Sheets by name, each as rows or as `{ rows, merges: ['B2:B3'], hiddenRows: [3], isHidden }`. */
export function buildWorkbook(sheets, bookType = 'xlsx') {
  const book = utils.book_new();
  for (const [name, content] of Object.entries(sheets)) {
    const { rows, merges = [], hiddenRows = [], isHidden } = Array.isArray(content) ? { rows: content } : content;
    const sheet = utils.aoa_to_sheet(rows);
    sheet['!merges'] = merges.map((range) => utils.decode_range(range));
    if (hiddenRows.length > 0) sheet['!rows'] = rows.map((_, index) => ({ hidden: hiddenRows.includes(index + 1) }));
    utils.book_append_sheet(book, sheet, name);
    if (isHidden) utils.book_set_sheet_visibility(book, name, 1);
  }
  return write(book, { type: 'buffer', bookType });
}

/** Changes the XML inside a workbook, for what SheetJS cannot write. */
export function editArchive(workbook, edits) {
  const files = unzipSync(workbook);
  for (const [path, edit] of Object.entries(edits)) files[path] = strToU8(edit(strFromU8(files[path])));
  return zipSync(files);
}

/** Each row in short: `01.03.2027, 18:00–19:30 Uhr · TSV · 15,00 €` after its room, or its first fault. */
export const listReadings = ({ rows }) =>
  rows.map(({ errors, summary }) => errors[0]?.message ?? summary.replaceAll('\u00a0', ' '));
