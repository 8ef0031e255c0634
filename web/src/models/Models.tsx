// The Models view: what each model learnt from, how good it is, and what can be done with it.

import { useState } from "preact/hooks";
import { api, call, named } from "../api/client";
import type { Model } from "../api/types";
import { ConfirmButton } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { Bar, Card, Fictional, Figure } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { joined, languageName } from "../languages/formats";
import { number, t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { link } from "../state/address";
import { forget } from "../state/resources";
import { can, canTrain, isWorking, kindOf, models, reread } from "../state/session";
import { loadSubjects } from "../subjects/listing";
import { QualityNote } from "../subjects/Quality";
import { Releases } from "./Releases";
import { StatuteUpload } from "./StatuteUpload";

export function Models() {
  const [notice, setNotice] = useState("");
  const own = models().toSorted((a, b) => Number(b.deletable) - Number(a.deletable));
  const deleted = notice && (
    <p class="done" role="status">
      {notice}
    </p>
  );
  if (!own.length && !notice) return <NoSource title="no_models" view="models" />;
  return (
    <>
      <Bar title={t("nav.models")} note={t("models.help")}>
        {canTrain() && (
          <a class="primary" id="to-train" href={link("train")}>
            {t("train.new")}
          </a>
        )}
      </Bar>
      <div class="stack">
        {deleted}
        {own.map((model) => (
          <ModelCard key={model.name} model={model} onDeleted={setNotice} />
        ))}
        {own.some((model) => model.overrides) && (
          <Card title={t("statute.title")}>
            <StatuteUpload />
          </Card>
        )}
      </div>
    </>
  );
}

type Props = { model: Model; onDeleted: (notice: string) => void };

function ModelCard({ model, onDeleted }: Props) {
  const { name, task, counts, labels, language, version } = model;
  const isSubjects = task === "subjects";
  const trainedOn = counts.documents ?? counts.cases;
  return (
    <section class="card model" data-model={name}>
      <div class="headline wrapping">
        <h2 class="title">{name}</h2>
        <Fictional source={model} />
      </div>
      <p class="note">
        {joined([t(`task.${kindOf(model)}`), languageName(language), t("version")])}{" "}
        <code>{version}</code>
      </p>
      <div class="figures small">
        {!!trainedOn && <Figure name={t("trained_on")}>{number(trainedOn)}</Figure>}
        <Figure name={t(isSubjects ? "subjects" : "charges")}>
          {number((labels.subjects ?? labels.charges ?? []).length)}
        </Figure>
      </div>
      {isSubjects ? <SubjectQuality model={model} /> : <JudgmentQuality model={model} />}
      {model.review && can("review") && <Releases model={model} />}
      <Upkeep model={model} onDeleted={onDeleted} />
    </section>
  );
}

function SubjectQuality({ model }: { model: Model }) {
  const { data, error } = loadSubjects(model);
  if (!data) return <ErrorNote error={error} />;
  return (
    <>
      <QualityNote quality={data.quality} of="model" />
      <a href={link("subjects", { model: model.name })}>{t("quality.each")}</a>
    </>
  );
}

function JudgmentQuality({ model: { method, validation } }: { model: Model }) {
  const share = validation.charge_accuracy;
  if (method === "law") return <p>{t("promise.law")}</p>;
  return share == null ? null : <p>{t("quality.judgment", { n: Math.round(share) })}</p>;
}

function Upkeep({ model, onDeleted }: Props) {
  const [actions, { name }] = [useActions(), model];
  const remove = async () => {
    const { verdicts } = await call(
      api.POST("/v1/manage/models/{name}/delete", { params: named(name) }),
    );
    onDeleted(
      joined([t("deleted", { name }), verdicts && t("deleted.verdicts", { verdicts })], " "),
    );
    await reread();
    forget();
    scrollTo(0, 0);
  };
  const [mayAdd, mayDelete] = [model.extendable && can("train"), model.deletable && can("manage")];
  if (!mayAdd && !mayDelete) return null;
  return (
    <div class="loop upkeep">
      <div class="actions start">
        {mayAdd && (
          <a class="secondary" href={link("add", { model: name })}>
            {t("add.title")}
          </a>
        )}
        {mayDelete && (
          <ConfirmButton
            actions={actions}
            task={remove}
            busy={isWorking(model)}
            warning={t("delete.warning", model)}
          >
            {t("delete")}
          </ConfirmButton>
        )}
      </div>
      <ErrorNote error={actions.error} />
    </div>
  );
}
