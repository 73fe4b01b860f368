/** One door. It asks the server while it can, and otherwise decides by its own list and hands that in later. */

import type { DoorStep, DoorTicket } from '#common/api/booking/tickets.ts';
import { createClient } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import { problemOf, type ProblemDocument } from '#common/errors.ts';
import { forgetExpiredLists, keepList, keepSteps, type KeptList } from './memory.ts';
import { admit, applySteps, digestCode, judgeByList, newCheckInId, refuse, type Verdict } from './verdicts.ts';

const api = createClient();

/** A guest at the door waits no longer than this for the server. */
const CHECK_IN_PATIENCE_MS = 2500;
const SYNC_PATIENCE_MS = 20_000;
const SYNC_EVERY_MS = 4000;
/** A very long transaction can slip between two requests for changes, so now and then the whole list is fetched. */
const WHOLE_LIST_EVERY_MS = 300_000;
const STEPS_PER_REQUEST = 500;

export type Arrival = { code: string } | { ticketId: number };

export interface DoorState {
  list: KeptList | null;
  tickets: DoorTicket[];
  /** What the server has not heard of yet. */
  unsentSteps: number;
  isOnline: boolean;
  /** Why the link no longer opens the door. */
  closure: ProblemDocument | null;
}

const isSameStep = (a: DoorStep, b: DoorStep): boolean => a.action === b.action && a.id === b.id;

export class Door {
  state: DoorState = { list: null, tickets: [], unsentSteps: 0, isOnline: true, closure: null };

  readonly #params: { tenantId: string; token: string };
  readonly #keptList: ReturnType<typeof keepList>;
  readonly #listeners = new Set<() => void>();
  #keptSteps: ReturnType<typeof keepSteps> | undefined;
  /** The tickets of which there is newer word than the list that is on its way. */
  readonly #fresher = new Set<number>();
  #timeOfWholeList = 0;
  #isSyncing = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(params: { tenantId: string; token: string }) {
    this.#params = params;
    this.#keptList = keepList(params.token);
    forgetExpiredLists();
    this.#update({ list: this.#keptList.read() });
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  keepInStep(): void {
    const sync = (): void => void this.sync();
    sync();
    setInterval(sync, SYNC_EVERY_MS);
    addEventListener('online', sync);
    addEventListener('offline', () => this.#update({ isOnline: false }));
  }

  /** Tickets are judged in turn, however fast a scanner sends them. */
  checkIn(arrival: Arrival): Promise<Verdict> {
    const verdict = this.#queue.then(() => this.#judge(arrival)).catch(refuse);
    this.#queue = verdict;
    return verdict;
  }

  undo({ id: ticketId, checkInId, category, name }: DoorTicket): Verdict {
    this.#addStep('undo', defined(checkInId), ticketId);
    void this.sync();
    return { tone: 'info', title: 'Einlass zurückgenommen', detail: `${category} · ${name}` };
  }

  async sync(): Promise<void> {
    if (this.#isSyncing || this.state.closure) return;
    this.#isSyncing = true;
    try {
      const signal = AbortSignal.timeout(SYNC_PATIENCE_MS);
      await this.#handInSteps(signal);
      await this.#fetchList(signal);
    } catch (error) {
      this.#noteFailure(error);
    } finally {
      this.#isSyncing = false;
    }
  }

  async #judge(arrival: Arrival): Promise<Verdict> {
    const id = newCheckInId();
    if (this.state.isOnline) {
      try {
        const signal = AbortSignal.timeout(CHECK_IN_PATIENCE_MS);
        await this.#handInSteps(signal);
        const input = { params: this.#params, body: { id, ...arrival }, signal };
        const ticket = await api('POST /api/{tenantId}/doors/{token}/check-in', input);
        this.#takeTickets([ticket]);
        return admit(ticket);
      } catch (error) {
        if (/^(ticket\.|request\.invalid)/.test(problemOf(error).code)) return refuse(error);
        this.#noteFailure(error);
        if (this.state.closure) return refuse(error);
      }
    }
    return this.#judgeAlone(arrival, id);
  }

  /** The server may have made this check-in although its answer got lost. Under the same id it counts once. */
  async #judgeAlone(arrival: Arrival, id: string): Promise<Verdict> {
    const digest = 'code' in arrival && (await digestCode(arrival.code));
    // Another tab of this phone may have let someone in.
    this.#update({});
    const { list, tickets } = this.state;
    const ticket = tickets.find((one) => ('code' in arrival ? one.digest === digest : one.id === arrival.ticketId));
    const refusal = ticket?.checkInId === id ? null : judgeByList(defined(list), ticket);
    if (refusal) return refusal;
    this.#addStep('admit', id, defined(ticket).id);
    return admit({ ...defined(ticket), checkInId: id });
  }

  async #handInSteps(signal: AbortSignal): Promise<void> {
    while (this.#readSteps().length > 0) {
      const steps = this.#readSteps().slice(0, STEPS_PER_REQUEST);
      const input = { params: this.#params, body: { steps }, signal };
      this.#takeTickets(await api('POST /api/{tenantId}/doors/{token}/steps', input));
      this.#keptSteps?.write(this.#readSteps().filter((step) => !steps.some((sent) => isSameStep(step, sent))));
      this.#update({});
    }
  }

  async #fetchList(signal: AbortSignal): Promise<void> {
    const isWhole = Date.now() - this.#timeOfWholeList > WHOLE_LIST_EVERY_MS;
    const query = { since: isWhole ? undefined : this.state.list?.time };
    this.#fresher.clear();
    // The server reads its clock before it reads the list, which can take long to arrive.
    const timeAsked = Date.now();
    const answer = await api('GET /api/{tenantId}/doors/{token}', { params: this.#params, query, signal });
    const known = this.state.list?.tickets ?? [];
    const fresher = known.filter(({ id }) => this.#fresher.has(id));
    const tickets = [...(isWhole ? [] : known), ...answer.tickets, ...fresher];
    if (isWhole) this.#timeOfWholeList = Date.now();
    this.#keep({ ...answer, tickets, clockOffset: answer.time - timeAsked });
    this.#update({ isOnline: true });
  }

  #takeTickets(tickets: readonly DoorTicket[]): void {
    const { list } = this.state;
    for (const { id } of tickets) this.#fresher.add(id);
    if (list) this.#keep({ ...list, tickets: [...list.tickets, ...tickets] });
  }

  /** Of a ticket that is listed twice the later entry holds. */
  #keep(whole: KeptList): void {
    const list = { ...whole, tickets: [...new Map(whole.tickets.map((ticket) => [ticket.id, ticket])).values()] };
    this.#keptList.write(list);
    this.#update({ list });
  }

  #noteFailure(error: unknown): void {
    const problem = problemOf(error);
    const isClosed = problem.code === 'door.closed' || (problem.status === 404 && !this.state.list);
    if (isClosed) this.#keptList.write(null);
    this.#update(isClosed ? { list: null, closure: problem } : { isOnline: false });
  }

  #readSteps(): DoorStep[] {
    return this.#keptSteps?.read() ?? [];
  }

  #addStep(action: DoorStep['action'], id: string, ticketId: number): void {
    const time = Date.now() + (this.state.list?.clockOffset ?? 0);
    this.#keptSteps?.write([...this.#readSteps(), { action, id, ticketId, time }]);
    this.#update({});
  }

  #update(changes: Partial<DoorState>): void {
    const state = { ...this.state, ...changes };
    if (state.list) this.#keptSteps ??= keepSteps(state.list.eventId);
    const steps = this.#readSteps();
    this.state = { ...state, tickets: state.list ? applySteps(state.list, steps) : [], unsentSteps: steps.length };
    for (const listener of this.#listeners) listener();
  }
}
