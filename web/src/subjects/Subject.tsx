// One subject: what it takes in, how well it is given, and its place among the others.

import { api, call, named } from "../api/client";
import type { Api, Model } from "../api/types";
import { Entries } from "../archive/Entries";
import { Await } from "../components/feedback";
import { Bar, Card, Empty } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { t } from "../languages/phrases";
import { lastIn, link, query } from "../state/address";
import { load } from "../state/resources";
import { can, indexNamed, pick } from "../state/session";
import { isEditable, type Listed, loadSubjects, subjectModels } from "./listing";
import { QualityNote } from "./Quality";
import { Removal } from "./Removal";
import { SubjectForm } from "./SubjectForm";

const EXAMPLES = 5;

export function Subject() {
  const { model: wanted, id } = query.value;
  const model = pick(subjectModels(), wanted);
  if (!model) return <NoSource title="subjects.none" view="subjects" wanted={wanted} />;
  return (
    <Await loaded={loadSubjects(model)}>
      {(list) => <Opened key={id} {...{ model, list, id }} />}
    </Await>
  );
}

function Opened({ model, list, id }: { model: Model; list: Api["SubjectList"]; id?: string }) {
  const subject = list.subjects.find((each) => each.id === id);
  const isLast = new URLSearchParams(lastIn("subjects").split("?")[1]).get("model") === model.name;
  const back = isLast ? lastIn("subjects") : link("subjects", { model: model.name });
  const toList = <a href={back}>← {t("subjects.all")}</a>;
  if (!subject && (id || !isEditable(model)))
    return <Empty title={t("subject.gone")}>{toList}</Empty>;
  return (
    <>
      <Bar title={subject?.name ?? t("add_label")} note={toList} source={model} />
      <div class="columns">
        <div class="stack">
          <SubjectForm {...{ model, list, subject, back }} />
          {subject && isEditable(model) && <Removal {...{ model, list, subject, back }} />}
        </div>
        {subject && (
          <div class="stack">
            <Reliability model={model} subject={subject} />
            <Narrower
              model={model}
              all={list.subjects.filter((each) => each.broader.includes(subject.id))}
            />
            {can("predict") && <Examples model={model} subject={subject} />}
          </div>
        )}
      </div>
    </>
  );
}

type Props = { model: Model; subject: Listed };

const Reliability = ({ model, subject: { quality, outcomes, confused_with, label } }: Props) => (
  <Card title={t("quality")}>
    <QualityNote quality={quality} of="subject" />
    {confused_with && <p>{t("quality.confused", { label: confused_with })}</p>}
    {outcomes && <p>{t("quality.outcomes", outcomes)}</p>}
    {label && isEditable(model) && (
      <a href={link("review", { model: model.name, label })}>{t("subject.review")}</a>
    )}
  </Card>
);

const Narrower = ({ model, all }: { model: Model; all: Listed[] }) =>
  all.length ? (
    <Card title={t("subject.narrower")}>
      <p class="law">
        {all.map(({ id, name }) => (
          <a href={link("subject", { model: model.name, id })}>{name}</a>
        ))}
      </p>
    </Card>
  ) : null;

function Examples({ model, subject: { label, documents } }: Props) {
  const index = indexNamed(model.index);
  if (!index || !documents) return null;
  const request = { params: named(index.name), body: { label, limit: EXAMPLES } };
  const loaded = load(["examples", request], () =>
    call(api.POST("/v1/indexes/{name}/search", request)),
  );
  return (
    <Card title={t("documents", { n: documents })}>
      <Await loaded={loaded}>{({ entries }) => <Entries entries={entries} index={index} />}</Await>
      <a href={link("archive", { index: index.name, label })}>{t("subject.in_archive")}</a>
    </Card>
  );
}
