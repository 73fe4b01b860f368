import { expect, test } from 'vitest';
import { sepaText } from '#backend/accounting/online-payments/providers/gateway.ts';
import { giroCockpit, giroHash } from '#backend/accounting/online-payments/providers/giro-cockpit.ts';
import { pmHash, pmPayment } from '#backend/accounting/online-payments/providers/pm-payment.ts';

const at = (path) => `https://x.example/${path}`;

test("GiroCheckout's hashes match the vectors", () => {
  expect(giroHash('secure', ['1234567', '1234', 'Wert1', 'Wert2'])).toBe('4233d4d15a75d651d60ebabe99b3d846');
  expect(giroHash('secure', ['1234567', '1234'])).toBe('02f123fdb8b2056596abc0e6ebb1a8c3');
  const start = [
    '1234567',
    '1234',
    'B-1',
    '1999',
    'EUR',
    'Buchung B-1',
    '2',
    'SALE',
    '1',
    ...['ok', 'back', 'fail', 'n'].map(at),
  ];
  expect(giroHash('secure', start)).toBe('2c14c158ed2a60d2efe229da4b3b8902');
  const answer = Buffer.from('{"reference":"r-1","url":"https://x.example/p","rc":0,"msg":""}');
  expect(giroHash('secure', answer)).toBe('8f0b1d1ee78aadc3853cec0d597f2928');
});

test("GiroCheckout's notification vector pays its own payment, and no other", async () => {
  const gateway = giroCockpit({}, { merchantId: '1234567', projectId: '1234', secret: 'secure' });
  const fields = {
    gcHash: '32682d8a3d416c08e416581a0cf33742',
    gcResultPayment: '4000',
    gcPaymethod: '11',
    gcType: 'SALE',
    gcProjectId: '1234',
    gcReference: 't-1',
    gcMerchantTxId: 'B-1',
    gcBackendTxId: 'b-1',
    gcAmount: '1999',
    gcCurrency: 'EUR',
  };
  expect(await gateway.verify({ id: 'B-1' }, fields)).toEqual({
    result: 'paid',
    amount: { cents: 1999, currency: 'EUR' },
    method: 'CREDIT_CARD',
    transaction: 't-1',
  });
  expect(await gateway.verify({ id: 'B-2' }, fields)).toBeNull();
  for (const [name, value] of Object.entries(fields)) {
    expect(await gateway.verify({ id: 'B-1' }, { ...fields, [name]: `${value}0` }), name).toBeNull();
  }
});

test("pmPayment's hashes match the vectors", async () => {
  expect(pmHash('salt', ['03000000', '1999', 'Buchung', 'B-1', at('n'), at('r')])).toBe(
    'b9d3d07d2f68998f907a7631655adef6c33b3902c650c15235ccf6a39b3b0f73',
  );
  const gateway = pmPayment({}, { merchantId: '03000000', projectId: 'Buchung', secret: 'salt' });
  const fields = {
    ags: '03000000',
    txid: 't-1',
    amount: '1999',
    desc: 'B-1',
    status: '1',
    payment_method: 'paypal',
    created_at: '2026-01-15 10:00:00',
    hash: '15a96b80091b4241d88b9adcbf906f031511e7d8c0656b660a12ba32c85928e4',
  };
  expect(await gateway.verify({ reference: 't-1' }, { ...fields, procedure: 'Buchung' })).toEqual({
    result: 'paid',
    amount: { cents: 1999, currency: 'EUR' },
    method: 'PAYPAL',
  });
  for (const [name, value] of Object.entries(fields)) {
    expect(await gateway.verify({ reference: 't-1' }, { ...fields, [name]: `${value}0` }), name).toBeNull();
  }
});

test('a remittance text keeps to the SEPA set and its length', () => {
  expect(sepaText('AB12-CD34 Übungs|Straße', 27)).toBe('AB12-CD34 Uebungs Strasse');
  expect(sepaText('AB12-CD34 Łódź 🏐 & Söhne', 20)).toBe('AB12-CD34 Lodz Soehn');
  expect(sepaText('AB12-CD34 ', 20)).toBe('AB12-CD34');
});
