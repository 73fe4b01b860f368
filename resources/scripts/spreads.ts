import { parseSync, Visitor } from 'vite';

/**
 * Node 20 gives each `{ ...row, more }` a hidden class of its own, which slows down all code that reads such objects. An empty
 * spread in front changes nothing else, and has them share one.
 */
export function shareHiddenClasses(code: string, fileName: string): string {
  const cuts: number[] = [];
  new Visitor({
    ObjectExpression({ properties: [first, second] }): void {
      if (first?.type === 'SpreadElement' && second) cuts.push(first.start);
    },
  }).visit(parseSync(fileName, code).program);
  return [0, ...cuts].map((from, index) => code.slice(from, cuts[index])).join('...undefined, ');
}
