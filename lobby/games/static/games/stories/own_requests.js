// Asks the site as the page's own user, and not at all once someone else is signed in.
import { csrfHeader } from "../../site/csrf.js";

let userHasChanged = false;
document.addEventListener("site:other-user", () => (userHasChanged = true));

export const isOwnPage = () => !userHasChanged;

// The response, or null if there was none for this user.
export async function ask(url, options = {}) {
  if (userHasChanged) return null;
  const response = await fetch(url, { headers: csrfHeader(), ...options }).catch(() => null);
  if (response?.status !== 401) return response;
  document.dispatchEvent(new Event("site:other-user"));
  return null;
}
