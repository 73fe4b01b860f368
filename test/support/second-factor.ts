/** An authenticator app. It is written from RFC 6238, so that the server's library is not checked against itself. */

import { createHmac } from 'node:crypto';
import { PASSWORD } from './factories.ts';

/** The code that an app shows now, or so many half minutes later. */
export function codeAt(secret, stepsAhead = 0) {
  const bits = secret.replace(/./g, (sign) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(sign).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const digest = createHmac('sha1', key).update(step).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1_000_000).padStart(6, '0');
}

export const startSetup = (api, proof = {}) =>
  api('POST /api/user/second-factor/setup', { body: { password: PASSWORD, ...proof } });

/** Uses up the code of this half minute. That of the next one works at once. */
export async function activateApp(api, proof = {}) {
  const { secret } = await startSetup(api, proof);
  return { secret, ...(await api('POST /api/user/second-factor/activate', { body: { code: codeAt(secret) } })) };
}
