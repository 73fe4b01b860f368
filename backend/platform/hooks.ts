/**
 * What an earlier module needs from a later one, reached as `context.services.hooks`. The module that calls a hook
 * adds it to this interface with `declare module`, and `app.ts` fills it. docs/architecture.md lists them all.
 */
export interface Hooks {}
