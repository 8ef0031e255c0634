// The Analyse view: the form, a batch's table, or one document's answer.

import type { Model } from "../api/types";
import { Button } from "../components/controls";
import { explain } from "../components/feedback";
import { Bar, Empty } from "../components/layout";
import { NoSource } from "../components/NoSource";
import { Case } from "../judgment/Case";
import { dateTime } from "../languages/formats";
import { number as formatted, t } from "../languages/phrases";
import { link, numberIn, query } from "../state/address";
import { models, pick, taskOf } from "../state/session";
import { Batch, batchLink } from "./Batch";
import { Intake } from "./Intake";
import { SubjectAnswer } from "./SubjectAnswer";
import { textOf, type Work, workNamed } from "./works";

export function Analyse() {
  const { model: wanted, work: id, doc, charge } = query.value;
  const [model, work] = [pick(models(), wanted), workNamed(id)];
  if (!model) return <NoSource title="no_models" view="analyse" wanted={wanted} />;
  if (charge && model.overrides)
    return (
      <>
        <AnswerBar model={model} />
        <Case key={charge} model={model} facts={{ key: ["charge"], text: "", charge }} />
      </>
    );
  if (!id) return <Intake model={model} />;
  if (!work) return <Gone model={model} />;
  if (work.items.length > 1 && !doc) return <Batch key={id} model={model} work={work} />;
  return <OneDocument model={model} work={work} number={numberIn("doc")} />;
}

const Gone = ({ model }: { model: Model }) => (
  <Empty title={t("text_gone")}>
    <p>{t("text_gone.help")}</p>
    <a class="primary" href={link("analyse", { model: model.name })}>
      {t("another")}
    </a>
  </Empty>
);

type DocumentProps = { model: Model; work: Work; number: number };

function OneDocument({ model, work, number }: DocumentProps) {
  const [item, text] = [work.items[number], textOf(work, number)];
  if (!item || (text == null && !item.error)) return <Gone model={model} />;
  const facts = { key: [work.id, number], text: text ?? "", ...item };
  const Answer = model.task === "subjects" ? SubjectAnswer : Case;
  return (
    <>
      <AnswerBar model={model} />
      {work.items.length > 1 && <Steps {...{ model, work, number }} />}
      {item.error ? (
        <p class="warning error">{explain(item.error)}</p>
      ) : (
        <Answer key={`${model.name}/${work.id}/${number}`} model={model} facts={facts} />
      )}
    </>
  );
}

const AnswerBar = ({ model }: { model: Model }) => (
  <Bar
    title={t(`task.${taskOf(model)}`)}
    note={t("answered_by", { ...model, time: dateTime(Date.now()) })}
    source={model}
  >
    <Button onPress={() => print()}>{t("print")}</Button>
    <a class="primary" id="another" href={link("analyse", { model: model.name })}>
      {t("another")}
    </a>
  </Bar>
);

function Steps({ model, work, number }: DocumentProps) {
  const step = (id: "previous" | "next", to: number) =>
    work.items[to] && (
      <a class="secondary" id={id} href={batchLink(model, work, to)}>
        {t(id)}
      </a>
    );
  return (
    <nav class="actions steps screen-only" aria-label={t("batch")}>
      <a id="whole-batch" href={batchLink(model, work)}>
        ← {t("batch.back")}
      </a>
      <span class="note">
        {formatted(number + 1)} / {formatted(work.items.length)}
      </span>
      {step("previous", number - 1)}
      {step("next", number + 1)}
    </nav>
  );
}
