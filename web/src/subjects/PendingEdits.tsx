// Edits of the subjects that the model has not learnt yet.

import { api, call, named } from "../api/client";
import type { Model } from "../api/types";
import { ActionButton, ConfirmButton } from "../components/controls";
import { AsEditor } from "../components/EditorName";
import { ErrorNote } from "../components/feedback";
import { t } from "../languages/phrases";
import { JobStatus } from "../models/JobStatus";
import { useActions } from "../state/actions";
import { editor, isWorking, jobOn, reread } from "../state/session";

export function PendingEdits({ model, pending }: { model: Model; pending: boolean }) {
  const [actions, params, job] = [useActions(), named(model.name), jobOn(model)];
  const apply = () =>
    call(api.POST("/v1/review/{name}/subjects/apply", { params, body: { editor: editor() } })).then(
      reread,
    );
  const discard = () =>
    call(api.POST("/v1/review/{name}/subjects/discard", { params })).then(reread);
  const isShown = job?.kind === "applying" && (job.state === "done") !== pending;
  return (
    <>
      {pending && (
        <div class="question pending">
          <p>{t("edits.pending")}</p>
          <AsEditor>
            <div class="actions start">
              <ActionButton
                id="apply"
                kind="primary"
                actions={actions}
                task={apply}
                busy={isWorking(model)}
              >
                {t("edits.apply")}
              </ActionButton>
              <ConfirmButton actions={actions} task={discard} warning={t("edits.discard.warning")}>
                {t("edits.discard")}
              </ConfirmButton>
            </div>
          </AsEditor>
          <ErrorNote error={actions.error} />
        </div>
      )}
      {isShown && <JobStatus job={job} />}
    </>
  );
}
