// Work that is going on, or has ended, while the user is in another view.

import { effect, untracked } from "@preact/signals";
import type { Job } from "../api/types";
import { Button } from "../components/controls";
import { Working } from "../components/feedback";
import { t } from "../languages/phrases";
import { link, view } from "../state/address";
import { jobs, models } from "../state/session";
import { storedByKey } from "../state/stored";
import { sending } from "./uploading";

/** The jobs that this tab saw running, until their end has been shown or dismissed. */
const awaited = storedByKey<true>("awaited");
const isAtHome = ({ kind }: Job) => view.value === HOMES[kind];
const HOMES = {
  training: "train",
  adding: "add",
  applying: "subjects",
  retraining: "models",
  queueing: "models",
} as const;

effect(() => {
  for (const job of jobs.value) {
    const isAwaited = untracked(() => awaited.get(job.id));
    if (job.state === "running" && !isAwaited) awaited.set(job.id, true);
    const isSeen = isAtHome(job) || (job.state === "done" && job.kind === "queueing");
    if (job.state !== "running" && isAwaited && isSeen) awaited.set(job.id, undefined);
  }
});

/** Shown in every view but the job's own. */
export function Activity() {
  const upload = sending.value;
  const shown = jobs.value.filter((job) => awaited.get(job.id) && !isAtHome(job));
  return (
    <>
      {upload && view.value !== upload.view && <Working name={t("stage.sending")} {...upload} />}
      {shown.map((job) => (
        <Notice key={job.id} job={job} />
      ))}
    </>
  );
}

function Notice({ job }: { job: Job }) {
  const { id, kind, model, state, stage = "waiting" } = job;
  if (state === "running")
    return <Working name={`${model}: ${t(`stage.${stage}`)}`} done={job.done} total={job.total} />;
  const isServed = models().some(({ name }) => name === model);
  return (
    <p class={state === "done" ? "done" : "warning"}>
      <a href={link(HOMES[kind], { model: isServed && kind !== "training" ? model : null })}>
        {t(`${state}.${kind}`, job)}
      </a>
      <Button kind="plain" aria-label={t("close")} onPress={() => awaited.set(id, undefined)}>
        ×
      </Button>
    </p>
  );
}
