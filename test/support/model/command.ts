import fc from 'fast-check';

/** Chooses among the records that there are when the command runs, so that a sequence still works when it is shortened. */
export const anyIndex = fc.noBias(fc.nat(59));

export const choose = (records, index) => records[index % records.length];

export const anyFlag = fc.noBias(fc.boolean());

export const anyOf = (...values) => fc.noBias(fc.constantFrom(...values));

export const anyCents = fc.noBias(fc.integer({ min: 1, max: 9000 }));

/** A share in per cent, and often the whole. */
export const anyShare = anyOf(100, 100, 50, 33, 7);

export const takeShare = (cents, share) => Math.ceil((cents * share) / 100);

/** Null where the server refuses with that code. The checks after the step then show that nothing has changed. */
export const unlessRefused = (code, call) =>
  call.catch((error) => {
    if (error.document?.code === code) return null;
    throw error;
  });

/**
 * One thing that staff or visitors do.
 * - `input` holds an arbitrary for each of its values.
 * - `among(model)` lists the records that it can act on, and it is left out while there is none.
 * - `run(model, office, record, input)` does it over HTTP and in the model, and answers false if there was nothing to do.
 * - `weight` says how often it is drawn.
 */
export function defineCommand(name, { weight = 1, input = {}, among, run }) {
  const arbitrary = fc.record({ on: anyIndex, ...input }, { noNullPrototype: true }).map((values) => ({
    check: (model) => among(model).length > 0,
    async run(model, { office, finishStep }) {
      const outcome = await run(model, office, choose(among(model), values.on), values);
      if (outcome === false) return;
      await finishStep(name).catch((error) => {
        throw Object.assign(error, { message: `After ${name} ${JSON.stringify(values)}: ${error.message}` });
      });
    },
    toString: () => `\n${name} ${JSON.stringify(values)}`,
  }));
  return { name, weight, arbitrary };
}

/**
 * Sequences that hold every command twice as often as its weight. `fc.commands` draws freely, and a short run would miss
 * some. Each step is optional, because that is what lets fast-check leave it out of a sequence that fails.
 */
export function shuffleCommands(commands) {
  const steps = commands.flatMap(({ weight, arbitrary }) =>
    Array.from({ length: 2 * weight }, () => fc.record({ place: fc.noShrink(fc.nat()), command: arbitrary })),
  );
  return fc.tuple(...steps.map((step) => fc.option(step, { freq: 100 }))).map((drawn) =>
    drawn
      .filter(Boolean)
      .sort((one, other) => one.place - other.place)
      .map(({ command }) => command),
  );
}
