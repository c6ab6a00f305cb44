// Storage may be blocked or full. What would be remembered then lasts as long as the page.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
