// A document's subjects with their evidence, the law that it cites, and decisions like it.

import type { Api, Model } from "../api/types";
import { Similar } from "../archive/Similar";
import { Evidence } from "../components/Evidence";
import { Await } from "../components/feedback";
import { Card } from "../components/layout";
import { evidenceMarks, hue } from "../components/marks";
import { loadReferences, References, referenceMarks } from "../components/References";
import { Sheet } from "../components/Sheet";
import { RunnersUp, Score } from "../components/scores";
import { languageName } from "../languages/formats";
import { t } from "../languages/phrases";
import { link } from "../state/address";
import { indexNamed } from "../state/session";
import { type Facts, loadAnswer } from "./facts";

export const whyNoLabel = (refused: boolean, language?: string | null) =>
  language
    ? t("reason.language", { language: languageName(language) })
    : t(refused ? "reason.unfamiliar" : "no_label");

export function SubjectAnswer({ model, facts }: { model: Model; facts: Facts }) {
  const answer = loadAnswer<Api["SubjectsResponse"]>(model, facts, { explain: true });
  const references = loadReferences(facts.key, facts.text, model.language);
  const marks = [...evidenceMarks(answer.data?.labels ?? []), ...referenceMarks(references)];
  const index = indexNamed(model.index);
  return (
    <div class="columns">
      <div class="findings">
        <Card title={t("subjects")}>
          <Await loaded={answer}>{(data) => <Labels answer={data} model={model} />}</Await>
        </Card>
        {(answer.data || answer.error) && <References loaded={references} index={index} />}
        {index && answer.data && !answer.data.reason && (references.data || references.error) && (
          <Similar index={index} of={facts} model={model.name} />
        )}
      </div>
      <Sheet name={facts.name} text={facts.text} marks={marks} lang={model.language} />
    </div>
  );
}

const Labels = ({ answer, model }: { answer: Api["Subjects"]; model: Model }) => (
  <>
    {answer.labels.map(({ label, score, evidence }, place) => (
      <div key={label} class={`finding ${hue(place)}`}>
        <div class="headline">
          <h3>
            {model.index ? (
              <a href={link("archive", { index: model.index, label })}>{label}</a>
            ) : (
              label
            )}
          </h3>
          <Score score={score} />
        </div>
        <Evidence evidence={evidence} shown={2} lang={model.language} />
      </div>
    ))}
    {!answer.labels.length && (
      <p class="abstention">{whyNoLabel(!!answer.reason, answer.language)}</p>
    )}
    <RunnersUp others={answer.runners_up} />
    {answer.unvalidated && <p class="warning">{t("unvalidated")}</p>}
  </>
);
