/** A client's half of making every change safe to repeat: which key a change goes out with, and whether it goes out. */

import { isUnreachable, Problem } from './errors.ts';
import { KEY_HEADER, REPLAY_ONLY_HEADER } from './idempotency.ts';

/** The longest double click, by the usual setting of the system. */
const DOUBLE_CLICK_MS = 500;

/** For so long the same change again is taken as another try, and not as a new wish. */
const RETRY_MS = 15 * 60_000;

/** A change that was sent and has got no answer, so it may have arrived. */
export interface Try<Body = unknown> {
  key: string;
  body: Body;
  sentAt: number;
}

export interface TryStore {
  read(): Try | null;
  write(unanswered: Try | null): void;
}

export interface Outcome {
  answer?: unknown;
  refusal?: Problem;
  /** The server has stored the key, so it serves for nothing new. */
  isKeyUsed: boolean;
}

export interface Change {
  /** Method, path and query. */
  address: string;
  body: unknown;
  keptIn?: TryStore;
  /** Rejects where no answer comes. */
  send: (body: unknown, headers: Record<string, string>) => Promise<Outcome>;
}

/** An earlier try has arrived after all, so what was asked for now has not been done. It has that try's answer. */
export class ArrivedEarlier extends Problem {
  readonly answer: unknown;

  constructor(answer: unknown, code: 'checkout.keyReused' | 'entity.stale' = 'checkout.keyReused') {
    super(code, {
      title: 'Ihr voriger Versuch ist doch angekommen',
      detail:
        'Was Sie eben gesendet haben, wurde deshalb nicht ausgeführt. Bitte prüfen Sie den Stand, und senden Sie es nur erneut, wenn es noch fehlt.',
    });
    this.answer = answer;
  }
}

/** This very change went out and has got no answer. One that was held back behind an earlier try is not among these. */
export class Unanswered extends Problem {
  /** Asks what has become of it. Null where it has not arrived. */
  readonly recall: () => Promise<{ answer: unknown } | null>;

  constructor(recall: Unanswered['recall']) {
    super('server.unreachable', {
      detail:
        'Der Server ist gerade nicht erreichbar, vielleicht ist Ihr Versuch trotzdem angekommen. Bitte versuchen Sie es gleich erneut; doppelt wird nichts ausgeführt.',
    });
    this.recall = recall;
  }
}

/** `crypto.randomUUID` is missing on plain HTTP, which a town's test system may use. */
const createKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

const describeBody = (body: unknown): string =>
  JSON.stringify(body ?? null, (_, value: unknown) =>
    value instanceof Blob ? [value.size, (value as File).name, (value as File).lastModified] : value,
  );

/** The record and the version that a save was made from. */
function describeRead(body: unknown): string {
  const { id, version } = (body ?? {}) as { id?: unknown; version?: unknown };
  return JSON.stringify([id, version]);
}

/** The refusal of a try that may have been carried out all the same, or of one that a proxy has cut off. */
const leavesDoubt = ({ refusal, isKeyUsed }: Outcome): boolean =>
  isUnreachable(refusal) || (!isKeyUsed && (refusal?.document.status ?? 0) >= 500);

interface Tries {
  send(change: Change): Promise<Outcome>;
  recall(change: Change): Promise<{ answer: unknown } | null>;
  moveOn(): void;
}

export function createTries(): Tries {
  const unanswered = new Map<string, Try>();
  const keysUnderWay = new Set<string>();
  /** By address, the change that a second click would join. */
  const latest = new Map<string, { content: string; outcome: Promise<Outcome> }>();
  let lastChangeAt = 0;

  /** The changed form of a new record is still the same wish. A stored record's next save is guarded by its version. */
  function findStore({ address, body, keptIn }: Change): TryStore {
    const { id, file } = (body ?? {}) as { id?: unknown; file?: unknown };
    const slot = id || file ? address + describeBody(body) : address;
    return (
      keptIn ?? {
        read: () => unanswered.get(slot) ?? null,
        write: (sent) => (sent ? unanswered.set(slot, sent) : unanswered.delete(slot)),
      }
    );
  }

  function findUnanswered(store: TryStore): Try | null {
    const earlier = store.read();
    return earlier && !keysUnderWay.has(earlier.key) ? earlier : null;
  }

  function forget(store: TryStore, { key }: Try): void {
    if (store.read()?.key === key) store.write(null);
  }

  /** Null where the try has not arrived. It may still be on its way, so its key stays in use. */
  async function askAfter(change: Change, { key, body }: Try): Promise<Outcome | null> {
    const outcome = await change.send(body, { [KEY_HEADER]: key, [REPLAY_ONLY_HEADER]: 'true' });
    const { refusal, isKeyUsed } = outcome;
    if (!refusal || (isKeyUsed && !leavesDoubt(outcome))) return outcome;
    if ([400, 404].includes(refusal.document.status)) return null;
    throw refusal;
  }

  async function recall(
    change: Change,
    earlier = findUnanswered(findStore(change)),
  ): Promise<{ answer: unknown } | null> {
    const first = earlier && (await askAfter(change, earlier));
    if (!earlier || !first || first.refusal) return null;
    forget(findStore(change), earlier);
    return { answer: first.answer };
  }

  /** Later, or after other changes, the first answer would claim something that may no longer hold. */
  const isRetry = (earlier: Try, body: unknown): boolean =>
    describeBody(earlier.body) === describeBody(body) &&
    earlier.sentAt >= Math.max(lastChangeAt, Date.now() - RETRY_MS);

  /** A save that is refused as stale may have been overtaken by an earlier try of its own, and not by a colleague. */
  async function assertNotOvertaken(change: Change): Promise<void> {
    const { address, body } = change;
    for (const [slot, earlier] of unanswered) {
      if (slot !== address + describeBody(earlier.body) || describeRead(earlier.body) !== describeRead(body)) continue;
      const arrived = await recall({ ...change, body: earlier.body }).catch(() => null);
      if (arrived) throw new ArrivedEarlier(arrived.answer, 'entity.stale');
    }
  }

  async function sendUnderKey(change: Change): Promise<Outcome> {
    const store = findStore(change);
    const earlier = findUnanswered(store);
    const first = earlier && !isRetry(earlier, change.body) && (await askAfter(change, earlier));
    if (earlier && first) {
      forget(store, earlier);
      throw first.refusal ?? new ArrivedEarlier(first.answer);
    }

    const sent = { key: earlier?.key ?? createKey(), body: change.body, sentAt: Date.now() };
    store.write(sent);
    keysUnderWay.add(sent.key);
    function failAsUnanswered(): never {
      throw new Unanswered(() => recall(change, sent));
    }
    let outcome: Outcome | undefined;
    try {
      outcome = await change.send(sent.body, { [KEY_HEADER]: sent.key }).catch(failAsUnanswered);
      // The desktop app and a proxy answer in the server's place when the line breaks.
      if (isUnreachable(outcome.refusal)) failAsUnanswered();
      if (outcome.isKeyUsed) lastChangeAt = sent.sentAt;
      if (outcome.refusal?.code === 'entity.stale') await assertNotOvertaken(change);
      return outcome;
    } finally {
      keysUnderWay.delete(sent.key);
      if (!outcome || leavesDoubt(outcome)) {
        store.write(sent);
        lastChangeAt = Math.max(lastChangeAt, sent.sentAt);
      } else if (earlier && outcome.refusal && !outcome.isKeyUsed) {
        // A refusal of this try, as for an ended session, says nothing about the earlier one.
        store.write(earlier);
      } else forget(store, sent);
    }
  }

  function send(change: Change): Promise<Outcome> {
    const { address } = change;
    const content = describeBody(change.body);
    const first = latest.get(address);
    if (first?.content === content) return first.outcome;

    const own = { content, outcome: sendUnderKey(change) };
    const closesAt = Date.now() + DOUBLE_CLICK_MS;
    function close(): void {
      if (latest.get(address) === own) latest.delete(address);
    }
    latest.set(address, own);
    // A quick server answers between the two clicks.
    own.outcome.then(({ isKeyUsed, refusal }) => {
      if (isKeyUsed && !refusal) setTimeout(close, Math.max(0, closesAt - Date.now()));
      else close();
    }, close);
    return own.outcome;
  }

  function moveOn(): void {
    for (const [slot, sent] of unanswered) unanswered.set(slot, { ...sent, sentAt: 0 });
  }

  return { send, recall, moveOn };
}
