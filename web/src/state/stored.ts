// State that outlasts a reload. It belongs to one tab, and ends with it.

import { effect, type Signal, signal } from "@preact/signals";

export function recall<T>(name: string): T | undefined {
  const text = sessionStorage.getItem(name);
  return text == null ? undefined : JSON.parse(text);
}

export function remember(name: string, value: unknown) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    sessionStorage.removeItem(name); // the storage is full, and an older value would mislead
  }
}

export function stored<T>(name: string, initial: T): Signal<T> {
  const state = signal(recall<T>(name) ?? initial);
  effect(() => remember(name, state.value));
  return state;
}

/** Stored values by key. Setting `undefined` removes one. */
export function storedByKey<T>(name: string) {
  const all = stored<Record<string, T | undefined>>(name, {});
  return {
    get: (key: string) => (Object.hasOwn(all.value, key) ? all.value[key] : undefined),
    set(key: string, value: T | undefined) {
      all.value = { ...all.peek(), [key]: value };
    },
  };
}

/** `crypto.randomUUID` is absent from pages that are served without TLS. */
export const randomId = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
