// What the service offers, what it is working on, and whether it can be reached.

import { signal } from "@preact/signals";
import { api, asFailure, call, token } from "../api/client";
import type { Api, Job, Model, Role } from "../api/types";
import { language } from "../languages/phrases";
import { forget, refresh } from "./resources";
import { stored } from "./stored";

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 4000;

export const session = signal<Api["Session"] | undefined>(undefined);
export const connection = signal<"starting" | "online" | "offline" | "signed-out">("starting");
export const jobs = signal<Job[]>([]);

/** Changes when a decision is withdrawn, in this tab or elsewhere. */
export const withdrawals = signal("");

export const can = (role: Role) => session.value?.roles.includes(role) ?? false;
export const models = () => session.value?.models ?? [];
export const indexes = () => session.value?.indexes ?? [];
export const indexNamed = (name?: string | null) => indexes().find((i) => i.name === name);

export const canTrain = () => !!session.value?.workspace && can("train");

export const taskOf = ({ task }: Model) => (task === "subjects" ? "subjects" : "judgment");
export const kindOf = (model: Model) => (model.method === "law" ? "law" : taskOf(model));

export const jobOn = ({ name }: Model) =>
  jobs.value.find((job) => job.model === name && job.kind !== "training");

export const isWorking = (model: Model) => jobOn(model)?.state === "running";

/** Without tokens the service cannot know the editor, so each tab asks for a name. */
export const typedName = stored("editor", "");
export const editor = () => session.value?.name ?? typedName.value;

type Offered = { name: string; language: string; notice?: string | null; example?: string | null };

/** The one of this name. With no name: the user's own, or else the demo in their language. */
export function pick<T extends Offered>(items: T[], name?: string): T | undefined {
  if (name) return items.find((item) => item.name === name);
  const local = items.filter((item) => item.language === language.value);
  const own = items.findLast((item) => !item.notice && !item.example);
  return own ?? local.find((item) => !item.notice) ?? local[0] ?? items[0];
}

let timer: number | undefined;
let polls = 0;
let seen = "";

/** Reads the jobs now and from time to time, and everything else when they have changed. */
export async function poll(changed = false) {
  const number = ++polls;
  clearTimeout(timer);
  if (changed) seen = "";
  try {
    const activity = await call(api.GET("/v1/activity"));
    const state = JSON.stringify([
      activity.versions,
      activity.withdrawals,
      activity.jobs.map((j) => [j.id, j.state]),
    ]);
    const fresh = state === seen ? undefined : await call(api.GET("/v1/session"));
    if (number !== polls) return;
    if (withdrawals.peek() && withdrawals.peek() !== activity.withdrawals) forget();
    withdrawals.value = activity.withdrawals;
    if (fresh) session.value = fresh;
    if (fresh) refresh();
    if (JSON.stringify(activity.jobs) !== JSON.stringify(jobs.peek())) jobs.value = activity.jobs;
    [seen, connection.value] = [state, "online"];
  } catch (error) {
    if (number !== polls) return;
    [seen, connection.value] = ["", asFailure(error).status === 401 ? "signed-out" : "offline"];
  }
  if (connection.peek() === "signed-out") return;
  const busy = connection.peek() === "offline" || jobs.peek().some((j) => j.state === "running");
  timer = setTimeout(poll, busy ? BUSY_POLL_MS : IDLE_POLL_MS);
}

/** For after a change on the service. */
export const reread = () => poll(true);

export function signIn(given: string) {
  token.value = given.trim();
  return reread();
}

/** The tab's texts and names go too. */
export function signOut() {
  sessionStorage.clear();
  location.replace(location.pathname);
}
