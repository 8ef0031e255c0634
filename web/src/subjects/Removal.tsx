// Merging a subject into another, or deleting it.

import { useState } from "preact/hooks";
import { api, call, named } from "../api/client";
import { Button, ConfirmButton } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { LabelPicker } from "../components/LabelPicker";
import { Card } from "../components/layout";
import { t } from "../languages/phrases";
import { type Task, useActions } from "../state/actions";
import { redirect } from "../state/address";
import { forget } from "../state/resources";
import type { Listed } from "./listing";
import type { EditProps } from "./SubjectForm";

export function Removal({ model, list, subject, back }: EditProps & { subject: Listed }) {
  const actions = useActions();
  const [typed, setTyped] = useState("");
  const [into, setInto] = useState<Listed>();
  const others = list.subjects.filter((each) => each !== subject);
  const remove: Task = async (isShown) => {
    const body = { id: subject.id, revision: subject.revision, into: into?.id };
    await call(api.POST("/v1/review/{name}/subjects/remove", { params: named(model.name), body }));
    if (isShown()) redirect(back);
    forget();
  };
  const names = { name: subject.name, into: into?.name };
  return (
    <Card title={t("subject.remove")} kind="removal">
      <p class="note">{t("subject.remove.help")}</p>
      {into ? (
        <div class="chips">
          <Button kind="chip" onPress={() => setInto(undefined)}>
            → {into.name} ×
          </Button>
        </div>
      ) : (
        <LabelPicker
          {...{ id: "into", prompt: t("subject.into"), typed, onType: setTyped }}
          labels={others.map(({ name }) => name)}
          onPick={(name) => setInto(others.find((each) => each.name === name))}
        />
      )}
      <ConfirmButton
        key={into?.id}
        actions={actions}
        task={remove}
        warning={t(into ? "subject.merge.warning" : "subject.delete.warning", names)}
      >
        {t(into ? "subject.merge" : "delete")}
      </ConfirmButton>
      <ErrorNote error={actions.error} controls={{ into: t("subject.into") }} />
    </Card>
  );
}
