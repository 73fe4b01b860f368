import type { Context as KoaContext } from 'koa';
import type { Endpoint } from '#common/api/endpoint.ts';
import { Problem } from '#common/errors.ts';

/** A client that neither sends nor reads for this long gives up its place. A workbook can take a while to begin. */
const PATIENCE_MS = 180_000;

/** Work that holds memory or a processor while it runs, and so has a number of places on each server. */
export class Places {
  readonly #takers = new Map<object, number | undefined>();
  readonly #what: string;
  readonly #most: number;
  readonly #mostPerUser: number;

  constructor(what: string, most: number, mostPerUser: number) {
    this.#what = what;
    this.#most = most;
    this.#mostPerUser = mostPerUser;
  }

  /** Holds a place until the answer is sent or the client has gone. */
  take({ res, writable }: KoaContext, userPk: number | undefined): void {
    if (!writable) return;
    const own = [...this.#takers.values()].filter((pk) => pk === userPk).length;
    // Guests count as one user, so that they always leave places for staff.
    if (own >= this.#mostPerUser)
      throw this.#refusal(`${userPk ? 'Für Ihr Konto' : 'Für Gäste'} laufen schon ${this.#mostPerUser}`);
    if (this.#takers.size >= this.#most) throw this.#refusal(`Auf dem Server laufen schon ${this.#most}`);
    this.#takers.set(res, userPk);
    res.setTimeout(PATIENCE_MS).once('close', () => this.#takers.delete(res));
  }

  #refusal(opening: string): Problem {
    const detail = `${opening} ${this.#what} zugleich. Bitte versuchen Sie es gleich erneut.`;
    return new Problem('request.rateLimited', { detail, retryAfter: 5 });
  }
}

/** Picks the places of one server that an endpoint needs, if any. */
export function createPlaces(): (path: string, endpoint: Endpoint) => Places | undefined {
  const exports = new Places('Exporte', 8, 4);
  const uploads = new Places('Uploads', 8, 6);
  return (path, { upload, produces }) => {
    if (upload) return uploads;
    const isExport = /^\/(csv|excel)\/|\/export$/.test(path) || produces === 'application/zip';
    return isExport ? exports : undefined;
  };
}
