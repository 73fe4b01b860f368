import type { Middleware } from 'koa';

/** More than an office's clerks ever cause at one instant. */
const MANY_REQUESTS = 8;

/** Somebody is watching a request that takes longer, such as an import or a bank statement. */
const LONG_MS = 2000;

/** The requests that a server is answering, so that background work can give way to them. */
export class Traffic {
  /** The oldest comes first. */
  readonly #underWay = new Set<{ since: number }>();

  readonly count: Middleware = async (_http, next) => {
    const request = { since: performance.now() };
    this.#underWay.add(request);
    await next().finally(() => this.#underWay.delete(request));
  };

  get isHeavy(): boolean {
    const [oldest] = this.#underWay;
    return this.#underWay.size >= MANY_REQUESTS || (oldest !== undefined && performance.now() - oldest.since > LONG_MS);
  }
}
