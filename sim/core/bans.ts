/** Whether one name is in two of these lists. A ban is a bare name, so a game can ban only kinds that share none. */
export function shareAName(...lists: readonly (readonly { readonly id: string }[])[]): boolean {
  const names = lists.flat().map(({ id }) => id);
  return new Set(names).size < names.length;
}
