import { join } from 'node:path';
import { capture } from '#backend/cli/programs.ts';

/** The files of a self-signed certificate for `names`, such as `DNS:localhost`. */
export async function makeCertificate(folder: string, names: string): Promise<{ cert: string; key: string }> {
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=test'.split(' ');
  await capture('openssl', [...request, '-addext', `subjectAltName=${names}`, '-keyout', key, '-out', cert]);
  return { cert, key };
}
