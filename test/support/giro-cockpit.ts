import { createHmac, randomUUID } from 'node:crypto';
import { postBack, postForm, providerPage, SEPA_TEXT, startStandIn } from './stand-in.ts';

export const giroAccount = {
  id: 'giroCockpit',
  active: true,
  paymentMode: 'prod',
  paymentMerchantId: '1234567',
  paymentProjectId: '1234',
  paymentSecret: 'secure',
};

const sign = (content) => createHmac('md5', giroAccount.paymentSecret).update(content).digest('hex');

/** The fields of each call in hash order; a `!` marks those that are required. */
const CALLS = {
  '/paypage/init': `merchantId! projectId! merchantTxId! amount! currency! purpose! description pagetype expirydate single timeout
    type locale paymethods payprojects organization test! successUrl backUrl failUrl notifyUrl`,
  '/transaction/status': 'merchantId! projectId! reference! txreference',
  '/transaction/refund': 'merchantId! projectId! merchantTxId! amount! currency! purpose reference! txreference',
};

/** GiroCheckout's Payment Page. Besides the moods of every stand-in, `forged` signs its answers with a wrong key. */
export async function startGiroCockpit() {
  const pages = [];
  const refunds = [];
  /** `refund` is answered in place of the success, though the money has gone back. */
  const faults = { refund: null };

  function faultOf(path, { hash, ...form }) {
    const fields = CALLS[path].split(/\s+/);
    const names = fields.map((field) => field.replace('!', ''));
    if (form.merchantId !== giroAccount.paymentMerchantId || form.projectId !== giroAccount.paymentProjectId)
      return 5000;
    if (Object.keys(form).some((name) => !names.includes(name))) return 9999;
    if (hash !== sign(names.map((name) => form[name] ?? '').join(''))) return 5002;
    if (fields.some((field) => field.endsWith('!') && !form[field.slice(0, -1)])) return 5003;
    if (path === '/transaction/status') return 0;
    const isTaken = [...pages, ...refunds].some(({ merchantTxId }) => merchantTxId === form.merchantTxId);
    if (isTaken || !/^[\w&=+,:;.!?#/]{1,255}$/.test(form.merchantTxId)) return 5022;
    if (form.purpose && (form.purpose.length > 20 || !SEPA_TEXT.test(form.purpose))) return 5023;
    if (!/^[1-9]\d*$/.test(form.amount)) return 5030;
    return form.currency === 'EUR' ? 0 : 5033;
  }

  function answerTo(path, form) {
    const rc = faultOf(path, form);
    if (rc) return { rc, msg: 'Fehler', reference: null, url: null };
    if (path === '/paypage/init') {
      const reference = randomUUID();
      pages.push({ ...form, reference, transactions: new Map(), url: `${standIn.url}/page/${reference}` });
      return { reference, url: pages.at(-1).url, rc: 0, msg: '' };
    }
    const page = pages.find(({ reference }) => reference === form.reference);
    if (!page?.result) return { rc: 5034, msg: 'Transaktion nicht vorhanden' };
    const { reference, amount, currency, result } = page;
    if (path === '/transaction/status') {
      // The vendor does not say which of several transactions a query without `txreference` is answered for.
      const [transaction, resultPayment] = [...page.transactions].find(([id]) => id === (form.txreference ?? id)) ?? [];
      if (!transaction) return { rc: 5034, msg: 'Transaktion nicht vorhanden' };
      return { reference: transaction, amount, currency, resultPayment, rc: '0', msg: '' };
    }

    const refunded = refunds.filter((it) => it.reference === reference).reduce((sum, it) => sum + Number(it.amount), 0);
    const isGranted = result === '4000' && refunded + Number(form.amount) <= Number(amount);
    if (isGranted) refunds.push(form);
    if (faults.refund) return { rc: 0, msg: '', ...faults.refund };
    return {
      reference: randomUUID(),
      referenceParent: reference,
      resultPayment: isGranted ? 4000 : 4900,
      rc: 0,
      msg: '',
    };
  }

  /** The payer acts on a page. Nothing is reported until `notify` or `comeBack` is called. */
  function finish(url, { isPaid = true, cents, result = isPaid ? '4000' : '4502', transaction = 't' } = {}) {
    const page = pages.find((it) => it.url === url);
    Object.assign(page, { result, amount: String(cents ?? page.amount) });
    page.transactions.set(`${transaction}-${page.reference}`, result);
    const signed = {
      gcPaymethod: '14',
      gcType: 'SALE',
      gcProjectId: '4321',
      gcReference: `${transaction}-${page.reference}`,
      gcMerchantTxId: page.merchantTxId,
      gcBackendTxId: 'b-1',
      gcAmount: page.amount,
      gcCurrency: page.currency,
      gcResultPayment: page.result,
    };
    const fields = { ...signed, gcHash: sign(Object.values(signed).join('')) };
    const returnUrl = isPaid ? page.successUrl : page.failUrl;
    return {
      fields,
      returnUrl,
      notify: (altered = {}) => fetch(`${page.notifyUrl}&${new URLSearchParams({ ...fields, ...altered }).toString()}`),
      comeBack: (altered = {}) => postForm(returnUrl, { ...fields, ...altered }),
    };
  }

  const standIn = await startStandIn(async ({ method, path, form }) => {
    const page = pages.find(({ url }) => url === standIn.url + path);
    if (page && method === 'GET') return providerPage('GiroCockpit', page.amount, page.purpose);
    if (page) {
      const { notify, returnUrl, fields } = finish(page.url, { isPaid: form.choice === 'pay' });
      await notify();
      return postBack(returnUrl, fields);
    }
    if (method !== 'POST' || !CALLS[path]) return { status: 404 };
    const json = answerTo(path, form);
    const isSigned = json.rc !== 5000;
    return { json, headers: isSigned ? { hash: sign(standIn.mood === 'forged' ? '' : JSON.stringify(json)) } : {} };
  });
  return Object.assign(standIn, { pages, refunds, faults, finish });
}
