// The part of the address after "#": a view, and what it shows. It is never sent to the service.

import { computed, effect, signal } from "@preact/signals";
import { storedByKey } from "./stored";

export type View =
  | "analyse"
  | "archive"
  | "decision"
  | "review"
  | "reviewed"
  | "subjects"
  | "subject"
  | "models"
  | "train"
  | "add";
type Change = Record<string, string | number | null | undefined>;

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

export const view = computed(() => hash.value.slice(1).split("?")[0] ?? "");
export const query = computed<Record<string, string | undefined>>(() =>
  Object.fromEntries(new URLSearchParams(hash.value.replace(/^[^?]*/, ""))),
);

/** A count from the address, such as a page's. Anything but a whole number counts as 0. */
export const numberIn = (name: string) =>
  /^\d{1,9}$/.test(query.value[name] ?? "") ? Number(query.value[name]) : 0;

export function link(to: View, values: Change = {}): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return text ? `#${to}?${text}` : `#${to}`;
}

/** The present address with some values changed. */
export const linkHere = (change: Change) => link(view.value as View, { ...query.value, ...change });

export function go(address: string) {
  if (address !== location.hash) history.pushState(null, "", address);
  hash.value = location.hash;
}

export function redirect(address: string) {
  history.replaceState(null, "", address);
  hash.value = location.hash;
}

/** Changes the address without adding a step for Back. */
export const amend = (change: Change) => redirect(linkHere(change));

/** Changes when the user comes to another page, and not when they work within one. */
export const place = computed(() => {
  const { work, doc, id, page, charge } = query.value;
  return JSON.stringify([view.value, work, doc, id, page, charge]);
});

const latest = storedByKey<string>("addresses");
effect(() => {
  const { work, doc } = query.value;
  latest.set(view.value, hash.value);
  if (work) latest.set(`${work}/${doc ?? ""}`, hash.value);
});

/** Where the user left a view. */
export const lastIn = (name: View) => latest.get(name) || link(name);

/** Where the user left a batch or one of its documents, with its order or its scenarios. */
export const lastOfWork = (work: string, doc?: number) => latest.get(`${work}/${doc ?? ""}`);
