// How the service's long work is going, or how it ended.

import type { Job } from "../api/types";
import { Alert, type Controls, explain, Working } from "../components/feedback";
import { Details } from "../components/layout";
import { t, translated } from "../languages/phrases";

const MOST_UNUSED = 200;

export function JobStatus({ job, controls }: { job?: Job; controls?: Controls }) {
  if (!job) return null;
  const { state, stage = "waiting", explanation, skipped, drafted } = job;
  if (state === "running")
    return <Working name={t(`stage.${stage}`)} done={job.done} total={job.total} />;
  if (explanation)
    return (
      <Alert>
        {t(`failed.${job.kind}`, job)} {explain(explanation, controls)}
      </Alert>
    );
  return (
    <div class="stack state" role="status">
      <p class="done">{t(`done.${job.kind}`, job)}</p>
      {job.added && <Added added={job.added} />}
      {!!drafted && <p class="warning">{t("train.drafted", { n: drafted })}</p>}
      {!!skipped && <p class="warning">{t("train.skipped", { n: skipped })}</p>}
      <Unused job={job} />
    </div>
  );
}

const Added = ({ added }: { added: NonNullable<Job["added"]> }) => (
  <ul class="lines" id="added">
    {(["new", "replaced", "unchanged", "renamed", "withdrawn"] as const)
      .filter((kind) => kind === "new" || added[kind])
      .map((kind) => (
        <li>{t(`added.${kind}`, { n: added[kind] })}</li>
      ))}
    {added.subjects.length > 0 && (
      <li>{t("added.subjects", { names: added.subjects.join(" · ") })}</li>
    )}
  </ul>
);

function Unused({ job: { used, unused = [] } }: { job: Job }) {
  if (!unused.length) return null;
  return (
    <Details title={t("train.used", { used, total: (used ?? 0) + unused.length })}>
      <ul class="lines" id="unused">
        {unused.slice(0, MOST_UNUSED).map(({ origin, code, cause }) => (
          <li>{`${origin}: ${translated(`unused.${code}`, cause)}`}</li>
        ))}
        {unused.length > MOST_UNUSED && <li>{t("more", { n: unused.length - MOST_UNUSED })}</li>}
      </ul>
    </Details>
  );
}
