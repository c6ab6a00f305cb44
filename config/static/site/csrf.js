// What every request from a script carries: the CSRF token, and whose page it comes from.
export const pageUser = document.body.dataset.user ?? "";

export function csrfHeader() {
  // Read each time: signing in again from another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  return { "X-CSRFToken": token, "X-Page-User": pageUser };
}

export function post(url, fields, options = {}) {
  const body = new URLSearchParams(fields);
  return fetch(url, { method: "POST", headers: csrfHeader(), body, ...options });
}
