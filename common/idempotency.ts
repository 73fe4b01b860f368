/** The headers that make a change safe to repeat. `docs/api.md` explains them. */

/** Names one intended change, however often it is sent. */
export const KEY_HEADER = 'Idempotency-Key';

/** With `true`, the request only asks for the answer of an earlier try, and never acts. */
export const REPLAY_ONLY_HEADER = 'Idempotency-Replay-Only';

/** In an answer: the key is now used up, by this request (`first`) or by an earlier one (`repeat`). */
export const STATUS_HEADER = 'Idempotency-Status';
