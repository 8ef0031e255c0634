// Adding new decisions to a model's archive and review.

import { api, asForm, call, named } from "../api/client";
import { Form, Submit } from "../components/controls";
import { Bar, Chooser } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { t } from "../languages/phrases";
import { amend, query } from "../state/address";
import { isWorking, jobOn, models, pick } from "../state/session";
import { sourceForm } from "./form";
import { NextSteps } from "./NextSteps";
import { Outcome, Sources } from "./Sources";
import { sending } from "./uploading";

const form = sourceForm("add");

export function Add() {
  const [wanted, extendable] = [query.value.model, models().filter((each) => each.extendable)];
  const model = pick(extendable, wanted);
  if (!model) return <NoSource title="archive.none" view="add" wanted={wanted} />;
  const job = jobOn(model)?.kind === "adding" ? jobOn(model) : undefined;
  const busy = !!sending.value || isWorking(model);
  const start = () =>
    form.send((body) => {
      const request = { params: named(model.name), body, bodySerializer: asForm };
      return call(api.POST("/v1/training/models/{name}/documents", request));
    });
  return (
    <>
      <Bar title={t("add.title")} note={model.name} source={model}>
        <Chooser
          label={t("model")}
          items={extendable}
          value={model.name}
          onValue={(name) => amend({ model: name })}
        />
      </Bar>
      <Form class="card" onSend={() => busy || start()}>
        <p>{t("add.help")}</p>
        <Sources form={form} job={job} />
        <div class="actions">
          <Submit busy={busy}>{t("add.start")}</Submit>
        </div>
        <Outcome form={form} job={job} />
        {job?.state === "done" && !busy && !form.error.value && <NextSteps model={model} />}
      </Form>
    </>
  );
}
