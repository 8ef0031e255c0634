// One whole answer, in the order that a lawyer reads it.

import type { ComponentChildren } from "preact";
import type { Judgment, Model } from "../api/types";
import { Evidence } from "../components/Evidence";
import { Card } from "../components/layout";
import { hue } from "../components/marks";
import { RunnersUp, Score } from "../components/scores";
import { t } from "../languages/phrases";
import { Guideline } from "./Guideline";
import { Precedents } from "./Precedents";
import { Questions } from "./Questions";
import { Sentence } from "./Sentence";
import { Statute } from "./Statute";
import { Tier } from "./Tier";
import { articleName, articlesOf } from "./wording";

export type AnswerProps = { answer: Judgment; model: Model };

/** `children` follow the sentence. */
export const Findings = ({ children, ...props }: AnswerProps & { children: ComponentChildren }) => (
  <>
    {props.answer.charges.length > 0 && <Charges {...props} />}
    <Questions {...props} />
    <Tier {...props} />
    <Sentence {...props} />
    {children}
    <Guideline {...props} />
    <Precedents {...props} />
    <Statute {...props} />
  </>
);

function Charges({ answer }: AnswerProps) {
  const { charges, charges_given: given, runners_up, support = {} } = answer;
  return (
    <Card title={t(given ? "charge.given" : "charge")} kind="charges">
      {charges.map(({ label, score, evidence }, place) => (
        <div key={label} class={`finding ${hue(place)}`}>
          <div class="headline">
            <h3 lang="zh">{label}</h3>
            {!given && <Score score={score} />}
          </div>
          {!!support[label] && <p class="note">{t("support", { n: support[label] })}</p>}
          <Evidence evidence={evidence} shown={1} lang="zh" />
        </div>
      ))}
      {articlesOf(answer).map(({ label }) => (
        <h3 key={label} class="article">
          {t("criminal_law", { article: articleName(label) })}
        </h3>
      ))}
      {!given && <RunnersUp others={runners_up?.charges} />}
    </Card>
  );
}
