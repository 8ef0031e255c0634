// The sentence and probation, or why there is none.

import type { Api, Judgment } from "../api/types";
import { Card, Figure } from "../components/layout";
import { chance, joined } from "../languages/formats";
import { number, t, translated } from "../languages/phrases";
import type { AnswerProps } from "./Findings";
import { SentenceChart } from "./SentenceChart";
import * as wording from "./wording";

/** The service's reason for these is a provision. For the rest it is whole without a heading. */
const HEADED = ["no-offence", "not-liable", "fine-only", "needs-facts"];

export function Sentence({ answer, model }: AnswerProps) {
  const { term, reason, reason_code, warnings = [] } = answer;
  const isHeaded = HEADED.includes(reason_code ?? "");
  return (
    <Card title={t(term ? "sentence" : "no_sentence")} kind="outcome">
      {term && <Figures answer={answer} term={term} />}
      {term && <SentenceChart rows={[{ answer, term }]} />}
      {!term && (
        <p class="abstention" id="reason">
          {isHeaded ? wording.outcome(answer) : reason}
        </p>
      )}
      {!term && isHeaded && <p id="provision">{reason}</p>}
      <dl class="details">
        <Probation probation={answer.probation} />
        <Mitigation answer={answer} />
        <PenaltyKinds kinds={answer.penalties ?? []} />
      </dl>
      {answer.facts && <p class="note">{t("facts_only")}</p>}
      {warnings.map(({ code, message }) => (
        <p class="warning">{model.overrides ? t(`warning.${code}`) : message}</p>
      ))}
      <p class="note caution">{t("caution")}</p>
    </Card>
  );
}

function Figures({ answer, term }: { answer: Judgment; term: Api["TermAnswer"] }) {
  const { fine, recommendation } = answer;
  return (
    <div class="figures">
      <Figure id="estimate" name={translated(`estimate.${term.source}`, t("estimate"))}>
        {wording.estimate(term)}
      </Figure>
      {term.interval && (
        <Figure id="interval" name={t("interval")}>
          {wording.interval(term)}
        </Figure>
      )}
      {recommendation && (
        <Figure name={t("recommendation")}>{wording.span(...recommendation)}</Figure>
      )}
      {fine && (
        <Figure id="fine" name={t("fine")}>
          ¥{number(fine.amount)}
        </Figure>
      )}
      {wording.worthShowing(term.life) && <Figure name={t("life")}>{chance(term.life)}</Figure>}
      {wording.worthShowing(term.death) && <Figure name={t("death")}>{chance(term.death)}</Figure>}
    </div>
  );
}

type DetailProps = {
  id: "probation" | "mitigated" | "penalty" | "penalty.allowed";
  text: string;
  note?: string;
};

const Detail = ({ id, text, note }: DetailProps) => (
  <>
    <dt>{t(id)}</dt>
    <dd id={id}>
      {text}
      {note && <span class="note">{note}</span>}
    </dd>
  </>
);

function Probation({ probation }: Pick<Judgment, "probation">) {
  if (!probation) return null;
  const parts = [
    wording.probationChance(probation),
    probation.recommended && t("probation.recommended"),
  ];
  return <Detail id="probation" text={joined(parts)} note={probation.basis} />;
}

function Mitigation({ answer }: { answer: Judgment }) {
  const lower = wording.mitigatedTerm(answer);
  if (!lower) return null;
  const text = wording.estimate(lower);
  return (
    <Detail
      id="mitigated"
      text={lower.score == null ? text : t("with_chance", { text, chance: chance(lower.score) })}
      note={t("mitigated.help", { interval: wording.interval(lower) })}
    />
  );
}

/** The likely ones with their chances or, if nothing was learnt of them, all that the law allows. */
function PenaltyKinds({ kinds }: { kinds: Api["PenaltyKind"][] }) {
  if (!kinds.length) return null;
  const likely = kinds
    .filter(({ score }) => wording.worthShowing(score))
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const names = (likely.length ? likely : kinds).map(({ label, score }) =>
    joined([t(`penalty.${label}`), score != null && chance(score)], " "),
  );
  return <Detail id={likely.length ? "penalty" : "penalty.allowed"} text={joined(names)} />;
}
