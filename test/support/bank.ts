import { buildTreasury } from './accounting.ts';

export const CLUB_IBAN = 'DE02500105170137075030';

/** A treasury that reads bank statements. */
export async function buildBankOffice(server, settings) {
  const { owner } = server;
  const office = await buildTreasury(server, { settings });
  const { params, post } = office;
  const get = (path, query, id) => owner(`GET /api/{tenantId}/${path}`, { params: { ...params, id }, query });
  const upload = (content, { simulate, ...fields } = {}) =>
    owner('POST /api/{tenantId}/bank-statements', {
      params,
      query: { simulate },
      body: { ...fields, file: new File([content], 'auszug') },
    });
  return {
    ...office,
    get,
    upload,
    take: async (content, options) => (await upload(content, options)).entries.map(({ status }) => status),
    waiting: async () => (await get('bank-entries', { state: 'waiting' })).toReversed(),
    balances: async () => (await office.items()).map(({ balanceEur }) => balanceEur),
    act: (verb, { id }, body) => post(`bank-entries/{id}/${verb}`, body, id),
    /** A released booking with its invoice. */
    async bill(more) {
      const booking = await office.book(office.hall, more);
      const { number, cashReference } = (await office.documents({ kind: 'invoice' })).at(-1);
      return { ...booking, number, cashReference };
    },
  };
}
