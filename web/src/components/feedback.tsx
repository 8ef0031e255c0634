// Waiting, progress and failure, each shown where the user is working.

import type { ComponentChildren } from "preact";
import type { Failure } from "../api/client";
import type { Api } from "../api/types";
import { joined } from "../languages/formats";
import { number, t, translated } from "../languages/phrases";
import type { Loaded } from "../state/resources";

/** The label of the control on this screen for each setting that an error may name. */
export type Controls = Record<string, string | undefined>;

/** Advice about a setting that has no control here is left out. */
export function explain({ cause, advice, setting }: Api["Explanation"], controls: Controls = {}) {
  const control = controls[setting ?? ""];
  const unreadable = translated(`unreadable.${setting}`, "");
  if (unreadable) return unreadable;
  const mending = control && advice.replace("{}", () => t("quoted", { name: control }));
  return joined([cause, advice.includes("{}") ? mending : advice], " ");
}

export const Alert = ({ children }: { children: ComponentChildren }) => (
  <p class="warning error" role="alert">
    {children}
  </p>
);

export const ErrorNote = ({ error, controls }: { error?: Failure; controls?: Controls }) =>
  error ? (
    <Alert>{error.explanation ? explain(error.explanation, controls) : t("unreachable")}</Alert>
  ) : null;

export const Loading = () => <p class="note loading">{t("loading")}</p>;

type WorkingProps = { name: string; done?: number; total?: number | null };

export const Working = ({ name, done, total }: WorkingProps) => (
  <p class="working" role="status">
    {joined([name, total ? `${number(done ?? 0)} / ${number(total)}` : done && number(done)])}
    {!!total && <progress aria-label={name} value={done} max={total} />}
  </p>
);

type AwaitProps<T> = { loaded: Loaded<T>; children: (data: T) => ComponentChildren };

export function Await<T>({ loaded: { data, error }, children }: AwaitProps<T>) {
  if (data !== undefined) return <>{children(data)}</>;
  return error ? <ErrorNote error={error} /> : <Loading />;
}
