// What views read from the service. An answer is kept under the key of its request, and a view
// asks by key, so a late answer can never be shown as another request's.

import { effect, type Signal, signal } from "@preact/signals";
import { asFailure, type Failure } from "../api/client";
import { language } from "../languages/phrases";

/** Neither is there while it loads. Both are, if the service can no longer be reached. */
export type Loaded<T> = { data?: T; error?: Failure };
type Resource = { state: Signal<Loaded<unknown>>; generation: number; requests: number };

const MOST_KEPT = 100;
const RETRY_MS = 2000;
const resources = new Map<string, Resource>();
const generation = signal(0);

/** Asks again for whatever is shown, and keeps showing it meanwhile. */
export function refresh() {
  generation.value = generation.peek() + 1;
}

/** The same, but nothing older is shown again. */
export function forget() {
  resources.clear();
  refresh();
}

effect(() => void (language.value && refresh()));

/** For use while drawing: the component is drawn again when the answer arrives. */
export function load<T>(key: unknown[], request: () => Promise<T>): Loaded<T> {
  const name = JSON.stringify(key);
  const resource = resources.get(name) ?? { state: signal({}), generation: -1, requests: 0 };
  resources.delete(name);
  resources.set(name, resource);
  for (const oldest of [...resources.keys()].slice(0, -MOST_KEPT)) resources.delete(oldest);
  if (resource.generation !== generation.value) void send(resource, request);
  return resource.state.value as Loaded<T>;
}

async function send(resource: Resource, request: () => Promise<unknown>) {
  resource.generation = generation.peek();
  const number = ++resource.requests;
  const result: Loaded<unknown> = await request().then(
    (data) => ({ data }),
    (error) => ({ error: asFailure(error) }),
  );
  if (number !== resource.requests) return;
  const { state } = resource;
  state.value = result.error?.isTemporary ? { ...state.peek(), ...result } : result;
  if (result.error?.isTemporary)
    setTimeout(() => {
      if (number !== resource.requests) return;
      resource.generation = -1;
      state.value = { ...state.peek() }; // whoever still shows it asks again
    }, RETRY_MS);
}
