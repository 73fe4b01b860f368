/** The treasury's part of the load, which meets the ledger's rules on advances, deposits, reversals and merges. */

const ADDRESS = { street: 'Am Sportplatz 1', zipCode: '12345', location: 'Musterstadt' };

const today = () => new Date().toLocaleDateString('sv', { timeZone: 'Europe/Berlin' });

/**
 * Keeps the accounts of a club and its duplicate, with several clerks at once, and merges the two. `call` goes on until it has an
 * answer. Answers what the club must owe in the end.
 */
export async function keepClubAccount(call, number) {
  const club = { mail: `verein${number}@post.example`, owedCents: 0 };

  async function addCustomer(name, mail) {
    return (await call('PUT /api/{tenantId}/customers', { name, mail, billing: 'onRelease', ...ADDRESS })).id;
  }
  async function post(cents, route, body, id) {
    const answer = await call(route, body, id);
    club.owedCents += cents;
    return answer.id;
  }
  const charge = (customerId, amountEur, kind = 'extra') =>
    post(amountEur * 100, 'POST /api/{tenantId}/charges', { customerId, kind, text: 'Nach Absprache', amountEur });
  const pay = (customerId, amountEur) =>
    post(-amountEur * 100, 'POST /api/{tenantId}/ledger', { customerId, amountEur, date: today(), method: 'CASH' });

  const id = await addCustomer(`Turnverein ${number}`, club.mail);
  const duplicateId = await addCustomer(`TV ${number}`, `kasse${number}@post.example`);
  await Promise.all([pay(duplicateId, 50), charge(duplicateId, 30), charge(duplicateId, 7)]);
  await post(900, 'POST /api/{tenantId}/ledger/{id}/reverse', {}, await pay(id, 9));
  const [depositId] = await Promise.all([charge(id, 100, 'deposit'), pay(id, 100)]);
  await post(
    -8500,
    'POST /api/{tenantId}/charges/{id}/release',
    { keep: { text: 'Schaden', amountEur: 15 } },
    depositId,
  );
  await Promise.all([call('POST /api/{tenantId}/customers/{id}/merge', { duplicateId }, id), charge(id, 40)]);
  return club;
}
