import {
  below,
  callService,
  ServiceFailure,
  textOf,
  type ServiceAnswer,
} from '#backend/platform/network/service-call.ts';
import type { Settings } from '#backend/platform/settings.ts';
import type { Interval } from '#common/domain/intervals.ts';

export interface LockerAccount {
  serverUrl: string;
  lockerId: string;
  user: string;
  password: string;
}

export interface RentalOrder extends Interval {
  productId: string;
  /** Pareva mails the access code there. */
  mail: string;
  officeMail: string;
}

function assertAccepted({ status, json }: ServiceAnswer): void {
  if (status === 401 || status === 403) throw new ServiceFailure('refused', 'Pareva lehnt Benutzer oder Passwort ab.');
  if (status >= 300 || json.error === true || json.success === false) {
    throw new ServiceFailure('refused', `Pareva lehnt die Anfrage ab: ${textOf(json.reason) || `HTTP ${status}`}`);
  }
}

const unreadable = (): ServiceFailure => new ServiceFailure('uncertain', 'Die Antwort von Pareva ist unverständlich.');

/** One locker system. Every method throws a `ServiceFailure` if it does not succeed. */
export class Pareva {
  readonly #settings: Settings;
  readonly #account: LockerAccount;

  constructor(settings: Settings, account: LockerAccount) {
    this.#settings = settings;
    this.#account = account;
  }

  /** Rents one compartment, and answers the id of the process. Not safe to repeat. */
  async rent({ productId, mail, officeMail, timeBegin, timeEnd }: RentalOrder): Promise<string> {
    const answer = await this.#call('POST', ['rental', productId, 'open'], {
      email: mail,
      fromEmail: officeMail,
      plannedBegin: String(timeBegin),
      // Despite its name, this is the duration.
      date_estimate_delivery: String(timeEnd - timeBegin),
      managerAssignment: false,
      itemName: '',
      additionalInfo: {},
    });
    assertAccepted(answer);
    const processId = textOf(answer.json.processId);
    if (!processId) throw unreadable();
    return processId;
  }

  async cancel(processId: string): Promise<void> {
    const answer = await this.#call('POST', ['process', processId, 'cancel']);
    if (answer.status === 404) return;
    assertAccepted(answer);
    if (answer.json.success !== true) throw unreadable();
  }

  /** The size codes of the compartments that are free now. */
  async freeSizes(): Promise<string[]> {
    const answer = await this.#call('GET', ['available']);
    assertAccepted(answer);
    const { availableSizes } = answer.json;
    if (!Array.isArray(availableSizes)) throw unreadable();
    return availableSizes.map((entry: { size?: unknown } | null) => textOf(entry?.size));
  }

  async #call(method: string, segments: string[], body?: object): Promise<ServiceAnswer> {
    const { serverUrl, lockerId, user, password } = this.#account;
    if (!serverUrl || !lockerId) {
      throw new ServiceFailure(
        'refused',
        'In den Einstellungen von Pareva fehlt die Server-URL oder die Schließanlage.',
      );
    }
    const path = ['locker', lockerId, ...segments].map(encodeURIComponent).join('/');
    return callService('Pareva', this.#settings, below(serverUrl, path), {
      method,
      headers: {
        authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      timeoutMs: this.#settings.providerTimeoutMs,
    });
  }
}
