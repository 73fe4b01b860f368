import { declareEndpoints } from '../endpoint.ts';

/** Something that has changed. A client reads it anew through the usual routes. */
export interface LiveChange {
  /** As in the history, such as `booking.created`. */
  action: string;
  /** A booking's number. It is empty for a deleted booking and for other records. */
  id: string;
  /** The listener did it themselves. */
  isOwn: boolean;
  /** Of their own change, the number of its history entry, as the answer to it has named it. */
  entry?: number;
}

/** The events of the stream, by name, with their data. */
export interface LiveEvents {
  /** The stream is open. What changed before is not sent. */
  ready: object;
  changes: LiveChange[];
  /** More has changed than is worth naming. */
  everything: object;
  /** Nothing has changed, and the connection stands. */
  ping: object;
}

export const PING_MS = 15_000;

export const liveEndpoints = declareEndpoints({
  'GET /api/{tenantId}/live': {
    summary: 'Server-sent events that name what changes, as far as the user may read it',
    access: 'staff',
    tokenUse: 'refused',
    produces: 'text/event-stream',
  },
});
