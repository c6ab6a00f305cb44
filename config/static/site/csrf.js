// Read each time: signing in from another tab changes it.
export function csrfHeader() {
  return { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
}

export function post(url, fields, options = {}) {
  const body = new URLSearchParams(fields);
  return fetch(url, { method: "POST", headers: csrfHeader(), body, ...options });
}
