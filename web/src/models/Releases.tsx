// A reviewed model's progress, its exports, and the versions that can be put in service.

import { api, call, named } from "../api/client";
import { save } from "../api/downloads";
import type { Api, Model } from "../api/types";
import { ActionButton } from "../components/controls";
import { AsEditor } from "../components/EditorName";
import { Await, ErrorNote } from "../components/feedback";
import { Details } from "../components/layout";
import { Table } from "../components/tables";
import { dateTime } from "../languages/formats";
import { t } from "../languages/phrases";
import { type Actions, type Task, useActions } from "../state/actions";
import { load } from "../state/resources";
import { editor, isWorking, jobOn, reread } from "../state/session";
import { Candidate } from "./Candidate";
import { JobStatus } from "./JobStatus";
import { Attention, Curve } from "./Progress";

const requestOverview = (name: string) =>
  call(api.GET("/v1/review/{name}/overview", { params: named(name) }));

export function Releases({ model }: { model: Model }) {
  const [actions, job] = [useActions(), jobOn(model)];
  return (
    <div class="loop">
      <Await loaded={load(["overview", model.name], () => requestOverview(model.name))}>
        {(overview) => (
          <>
            <p>{t("review.summary", overview.status)}</p>
            <Exports model={model} actions={actions} />
            <Curve curve={overview.progress.curve} />
            <Attention model={model} attention={overview.progress.attention} />
            {overview.candidate && <Candidate release={overview.candidate} />}
            <AsEditor>
              <Versions {...{ model, overview, actions }} />
            </AsEditor>
          </>
        )}
      </Await>
      <ErrorNote error={actions.error} />
      {job?.state !== "done" && <JobStatus job={job} />}
    </div>
  );
}

type Props = { model: Model; actions: Actions };

function Exports({ model: { name }, actions }: Props) {
  const button = (what: "labels" | "verdicts", suffix: "xlsx" | "csv" | "jsonl") => {
    const request = { params: { path: { name, what, suffix } }, parseAs: "blob" } as const;
    const task = async () =>
      save(
        await call(api.GET("/v1/review/{name}/{what}.{suffix}", request)),
        `${name}.${what}.${suffix}`,
      );
    return (
      <ActionButton kind="link" data-export={`${what}.${suffix}`} actions={actions} task={task}>
        ↓ {t(`export.${what}`)} ({suffix.toUpperCase()})
      </ActionButton>
    );
  };
  return (
    <p class="law">
      {[button("labels", "xlsx"), button("labels", "csv"), button("verdicts", "jsonl")]}
    </p>
  );
}

/** Each request names its version, so that sending it twice does no more than sending it once. */
function Versions({ model, overview, actions }: Props & { overview: Api["Overview"] }) {
  const { candidate, predecessor, restorable, history } = overview;
  const params = named(model.name);
  const to = (verb: "promote" | "rollback", version: string) => () =>
    call(
      api.POST(`/v1/review/{name}/${verb}`, { params, body: { editor: editor(), version } }),
    ).finally(reread);
  const retrain = () =>
    call(api.POST("/v1/review/{name}/retrain", { params, body: { editor: editor() } })).finally(
      reread,
    );
  const button = (
    name: "promote" | "rollback" | "retrain" | "restore",
    kind: string,
    task: Task,
  ) => (
    <ActionButton {...{ key: name, kind, actions, task }} data-act={name} busy={isWorking(model)}>
      {t(name)}
    </ActionButton>
  );
  const row = ({ action, version, editor, at }: Api["Release"]) => [
    t(`release.${action}`),
    <code>{version}</code>,
    editor,
    dateTime(at),
    version === model.version
      ? t("in_service")
      : restorable.includes(version) && button("restore", "link", to("rollback", version)),
  ];
  return (
    <>
      <p class="note">{t("retrain.help")}</p>
      <div class="actions start">
        {button("retrain", candidate ? "secondary" : "primary", retrain)}
        {candidate && button("promote", "primary", to("promote", candidate.version))}
        {predecessor && button("rollback", "secondary", to("rollback", predecessor))}
      </div>
      {history.length > 0 && (
        <Details title={t("history")}>
          <Table
            label={t("history")}
            head={["", t("version"), t("editor"), t("time"), ""]}
            rows={history.toReversed().map(row)}
          />
        </Details>
      )}
    </>
  );
}
