import type { Middleware } from 'koa';

/** More than an office's clerks ever cause at one instant. */
const MANY_REQUESTS = 8;

/** How many requests a server is answering, so that background work can give way to them. */
export class Traffic {
  #underWay = 0;

  readonly count: Middleware = async (_http, next) => {
    this.#underWay++;
    await next().finally(() => this.#underWay--);
  };

  get isHeavy(): boolean {
    return this.#underWay >= MANY_REQUESTS;
  }
}
