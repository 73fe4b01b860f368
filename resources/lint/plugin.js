/** The linter's rule that holds the code to `order.js`. It is JavaScript, because Node 20 loads it as it is. */

import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { order } from './order.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const lists = Object.entries(order).map(([parent, names]) => ({
  parent,
  names: Array.isArray(names) ? names : names.split(/\s+/),
}));

const toProjectPath = (file) => relative(root, file).replaceAll(sep, '/');

/** Null for a path outside the list's folder. The rank is -1 where the list does not name it. */
function findPlace({ parent, names }, path) {
  if (!path.startsWith(`${parent}/`)) return null;
  const [name, ...below] = path.slice(parent.length + 1).split('/');
  const isLoose = below.length === 0 && !names.includes(name);
  return { path: `${parent}/${name}`, rank: names.indexOf(isLoose ? '*' : name) };
}

/** Null for a package. */
function resolveImport(file, source) {
  if (source.startsWith('#')) return source.slice(1);
  return source.startsWith('.') ? toProjectPath(join(dirname(file), source)) : null;
}

function checkOrder(context) {
  const path = toProjectPath(context.filename);
  const places = lists.map((list) => ({ list, own: findPlace(list, path) })).filter(({ own }) => own);

  function checkListed(node) {
    for (const { own } of places.filter((place) => place.own.rank < 0))
      context.report({ node, message: `Give ${own.path} its place in resources/lint/order.js.` });
  }

  function checkImport({ source }) {
    const target = typeof source?.value === 'string' && resolveImport(context.filename, source.value);
    if (!target) return;
    for (const { list, own } of places) {
      const other = findPlace(list, target);
      if (other && own.rank >= 0 && other.rank > own.rank)
        context.report({
          node: source,
          message: `${own.path} must not import ${other.path}, which comes after it in resources/lint/order.js.`,
        });
    }
  }

  return {
    Program: checkListed,
    ImportDeclaration: checkImport,
    ImportExpression: checkImport,
    ExportAllDeclaration: checkImport,
    ExportNamedDeclaration: checkImport,
    TSImportType: checkImport,
  };
}

export default { meta: { name: 'belegwerk' }, rules: { order: { create: checkOrder } } };
