import { startStandIn } from './stand-in.ts';

const ACCOUNT = { id: 'pareva', active: true, lockerId: 'rathaus', user: 'sportamt', password: 'Schlüssel:7' };

export const products = { small: 'a1'.repeat(12), large: 'b2'.repeat(12) };

function isWellFormed({
  email,
  fromEmail,
  plannedBegin,
  date_estimate_delivery,
  managerAssignment,
  itemName,
  additionalInfo,
}) {
  const areTimesText = [plannedBegin, date_estimate_delivery].every(
    (time) => typeof time === 'string' && /^\d+$/.test(time),
  );
  const areAddresses = [email, fromEmail].every((address) => /.@./.test(address ?? ''));
  return (
    areTimesText &&
    areAddresses &&
    managerAssignment === false &&
    itemName === '' &&
    JSON.stringify(additionalInfo) === '{}'
  );
}

/** A Pareva locker system. Besides the moods of every stand-in, `refusing` turns every rental and cancellation down. */
export async function startPareva() {
  const rentals = [];
  const refusal = (reason, status = 200) => ({ status, json: { success: false, reason } });

  const standIn = await startStandIn(({ method, path, headers, body }) => {
    if (headers.authorization !== `Basic ${Buffer.from(`${ACCOUNT.user}:${ACCOUNT.password}`).toString('base64')}`) {
      return { status: 401 };
    }
    const [, root, lockerId, kind, id, verb] = path.split('/');
    if (root !== 'locker' || lockerId !== ACCOUNT.lockerId) return { json: { error: true, reason: 'Unknown locker' } };
    if (method === 'GET' && kind === 'available') return { json: { availableSizes: [{ size: 'S' }, { size: 'L' }] } };
    if (standIn.mood === 'refusing') return refusal('Out of order');

    if (method === 'POST' && kind === 'rental' && verb === 'open') {
      const order = headers['content-type'] === 'application/json' ? JSON.parse(body) : {};
      if (!isWellFormed(order) || !Object.values(products).includes(id)) return refusal('Bad request', 400);
      rentals.push({ ...order, productId: id, processId: 1000 + rentals.length, isOpen: true });
      return { json: { processId: rentals.at(-1).processId } };
    }
    const rental = rentals.find(({ processId, isOpen }) => isOpen && String(processId) === id);
    if (method !== 'POST' || kind !== 'process' || verb !== 'cancel' || !rental) return { status: 404 };
    rental.isOpen = false;
    return { json: { success: true } };
  });
  return Object.assign(standIn, { rentals, account: { ...ACCOUNT, serverUrl: `${standIn.url}/` } });
}
