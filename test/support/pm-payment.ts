import { createHmac } from 'node:crypto';
import { postBack, postForm, providerPage, SEPA_TEXT, startStandIn } from './stand-in.ts';

export const pmAccount = {
  id: 'pmPayment',
  active: true,
  paymentMode: 'prod',
  paymentMerchantId: '03000000',
  paymentProjectId: 'Buchung',
  paymentSecret: 'salt',
};

const sign = (values) => createHmac('sha256', pmAccount.paymentSecret).update(values.join('|')).digest('hex');

const START_FIELDS = ['ags', 'amount', 'procedure', 'desc', 'accountingRecord', 'txid', 'notifyURL', 'redirectURL'];

function faultOf(form) {
  if (form.ags !== pmAccount.paymentMerchantId || form.procedure !== pmAccount.paymentProjectId)
    return 'Unknown procedure';
  if (form.hash !== sign(START_FIELDS.flatMap((name) => form[name] ?? []))) return 'Invalid hash';
  if (!/^[1-9]\d*$/.test(form.amount)) return 'Invalid amount';
  return SEPA_TEXT.test(form.desc ?? '') && form.desc.length <= 27 ? '' : 'Invalid desc';
}

/** pmPayment, with its test system below `/test` and its live one below `/prod`. */
export async function startPmPayment() {
  const pages = [];

  /** The payer acts on a page. Nothing is reported until `notify` or `comeBack` is called. */
  function finish(url, { isPaid = true, cents } = {}) {
    const page = pages.find((it) => it.url === url);
    page.status = isPaid ? 1 : 0;
    const { ags, txid, desc, procedure, notifyURL, redirectURL } = page;
    const signed = {
      ags,
      txid,
      amount: String(cents ?? page.amount),
      desc,
      status: String(page.status),
      payment_method: isPaid ? 'PayPal' : '',
      created_at: '2026-01-15 10:00:00',
    };
    const fields = { ...signed, procedure, hash: sign(Object.values(signed)) };
    return {
      fields,
      returnUrl: redirectURL,
      notify: (altered = {}) => postForm(notifyURL, { ...signed, procedure, ...altered }),
      comeBack: (altered = {}) => postForm(redirectURL, { ...fields, ...altered }),
    };
  }

  const standIn = await startStandIn(async ({ method, path, form }) => {
    const [, system, ...rest] = path.split('/');
    const page = pages.find(({ url }) => url === standIn.url + path);
    if (page && method === 'GET') return providerPage('pmPayment', page.amount, page.desc);
    if (page) {
      const { notify, returnUrl, fields } = finish(page.url, { isPaid: form.choice === 'pay' });
      await notify();
      return postBack(returnUrl, fields);
    }
    if (method === 'POST' && rest.join('/') === 'payment/secure') {
      if (faultOf(form)) return { json: { Error: faultOf(form) } };
      pages.push({ ...form, system, status: -1, url: `${standIn.url}/${system}/page/${form.txid}` });
      return { json: { url: pages.at(-1).url, txid: form.txid } };
    }
    const asked = pages.find((it) => path === `/${it.system}/payment/status/${it.ags}/${it.txid}`);
    return asked ? { json: { status: asked.status, timestamp: '2026-01-15 10:00:00' } } : { status: 404 };
  });
  const env = { PMPAYMENT_URL: `${standIn.url}/prod`, PMPAYMENT_TEST_URL: `${standIn.url}/test` };
  return Object.assign(standIn, { env, pages, finish });
}
