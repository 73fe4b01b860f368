/** Compares `1.2.3` by its first `depth` numbers: negative if `a` is older. */
export function compareVersions(a: string, b: string, depth = 3): number {
  const [first, second] = [a, b].map((version) => version.split('.').map((part) => Number.parseInt(part, 10) || 0));
  const differences = Array.from({ length: depth }, (_, index) => (first?.[index] ?? 0) - (second?.[index] ?? 0));
  return differences.find((difference) => difference !== 0) ?? 0;
}
