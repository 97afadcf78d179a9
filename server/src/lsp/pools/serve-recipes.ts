export function serveRecipes(): void {
  return;
}
