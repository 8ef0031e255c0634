// Training a model from the user's own files.

import { signal } from "@preact/signals";
import { api, asForm, call } from "../api/client";
import { Field, Form, Input, Select, Submit } from "../components/controls";
import { Bar, Empty } from "../components/layout";
import { t } from "../languages/phrases";
import { jobs, models, session } from "../state/session";
import { stored } from "../state/stored";
import { sourceForm } from "./form";
import { NextSteps } from "./NextSteps";
import { OneFile, Outcome, Sources } from "./Sources";
import { sending } from "./uploading";

const TASKS = ["subjects", "judgment"] as const;

const form = sourceForm("train");
const chosen = stored<{ name: string; task: (typeof TASKS)[number] }>("train", {
  name: "",
  task: "subjects",
});
const vocabulary = signal<File | undefined>(undefined);

const change = (values: Partial<typeof chosen.value>) => {
  chosen.value = { ...chosen.peek(), ...values };
};

function start() {
  const { name, task } = chosen.peek();
  const taxonomy = task === "subjects" ? vocabulary.peek() : undefined;
  return form.send(
    (fields) => {
      const body = { ...fields, name, task, taxonomy, draft: true };
      return call(api.POST("/v1/training", { body, bodySerializer: asForm }));
    },
    { attached: taxonomy, newModel: name },
  );
}

export function Train() {
  if (!session.value?.workspace)
    return <Empty title={t("train.title")}>{t("ask_administrator")}</Empty>;
  const { name, task } = chosen.value;
  const job = jobs.value.find(({ kind }) => kind === "training");
  const busy = !!sending.value || job?.state === "running";
  const trained =
    job?.state === "done" && !busy && models().find((model) => model.name === job.model);
  return (
    <>
      <Bar title={t("train.title")} note={t("train.help")} />
      <Form class="card" onSend={() => busy || start()}>
        <div class="fields">
          <Field label={t("train.task")}>
            <Select
              id="task"
              choices={TASKS.map((each) => [each, t(`task.${each}`)] as const)}
              value={task}
              onValue={(value) => change({ task: value })}
            />
          </Field>
          <Field label={t("train.name")}>
            <Input
              id="name"
              required
              maxLength={60}
              value={name}
              onValue={(value) => change({ name: value })}
            />
          </Field>
        </div>
        <p class="note">{t(`train.needs.${task}`)}</p>
        <Sources form={form} job={job}>
          {task === "subjects" && (
            <OneFile
              id="taxonomy"
              label={t("train.choose_vocabulary")}
              help={t("train.vocabulary")}
              accept={[".ttl", ".rdf", ".xml", ".xlsx", ".csv", ".tsv", ".txt", ".yaml"]}
              file={vocabulary}
            />
          )}
        </Sources>
        <div class="actions">
          <Submit busy={busy}>{t("train.start")}</Submit>
        </div>
        <Outcome form={form} job={job} />
        {trained && !form.error.value && <NextSteps model={trained} />}
      </Form>
    </>
  );
}
