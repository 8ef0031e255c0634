// Requests to the service's API, and showing their progress and errors.

import { button, fill, h } from "./dom.js";
import { language, t } from "./i18n.js";

export const session = {};

export const apiPath = (...parts) => `v1/${parts.map(encodeURIComponent).join("/")}`;

async function send(path, body) {
  const token = sessionStorage.getItem("token");
  // The API's advice names its own fields, which mean nothing to someone who uses the page.
  const headers = { ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }) };
  if (body?.constructor === Object) [headers["Content-Type"], body] = ["application/json", JSON.stringify(body)];
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body }).catch(() => {
    throw new Error(t("unreachable"));
  });
  if (response.ok) return response;
  const { cause: detail } = await response.json().catch(() => ({ cause: response.statusText }));
  throw Object.assign(new Error(detail), { status: response.status });
}

/** GET, or with a body POST. */
export const request = async (path, body) => (await send(path, body)).json();

/** The item of this name; failing that, the first that is no demo, or the demo in the user's language. */
export function pickByName(items, name) {
  const local = items.filter((i) => i.language === language);
  return items.find((i) => i.name === name) ?? items.find((i) => !i.notice && !i.example) ??
    local.find((i) => !i.notice) ?? local[0] ?? items[0];
}

export const refreshSession = async () => Object.assign(session, await request("v1/session"));

export function upload(path, name, files, fields = {}) {
  if (files.reduce((sum, file) => sum + file.size, 0) > session.limits.max_body_mb * 1e6)
    throw new Error(t("too_large", { n: session.limits.max_body_mb }));
  const form = new FormData();
  for (const file of files) form.append(name, file);
  for (const [key, value] of Object.entries(fields)) if (value && value.name !== "") form.append(key, value);
  return request(path, form);
}

export async function download(path, name) {
  const url = URL.createObjectURL(await (await send(path)).blob());
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function showError(message) {
  const alert = document.getElementById("alert");
  fill(alert, message && [h("span", message), button("plain", "×", () => showError(), { "aria-label": t("close") })]);
}

let pending = 0;

/** Wrap an event handler so that the page shows as busy while it runs, and shows its error. */
export const withFeedback = (action) => async (...values) => {
  showError();
  document.body.setAttribute("aria-busy", ++pending > 0);
  try {
    return await action(...values);
  } catch (error) {
    showError(error.message);
  } finally {
    document.body.setAttribute("aria-busy", --pending > 0);
  }
};

/** Run `action` after a second, unless `element` has left the page. */
export const pollLater = (element, action) => setTimeout(() => element.isConnected && withFeedback(action)(), 1000);
