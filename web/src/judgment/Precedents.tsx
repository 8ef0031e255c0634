// The decided cases that are comparable to an answer, and the spread of their sentences.

import type { Api, Model } from "../api/types";
import { Card } from "../components/layout";
import { duration, joined, percent } from "../languages/formats";
import { t } from "../languages/phrases";
import { link } from "../state/address";
import type { AnswerProps } from "./Findings";
import { amountName, amountText, circumstanceName, sentence, span } from "./wording";

export function Precedents({ answer: { precedents = [], spread }, model }: AnswerProps) {
  if (!precedents.length) return null;
  return (
    <Card title={t("similar.judgment")} kind="precedents">
      {spread && <p id="spread">{spreadText(spread)}</p>}
      <ul class="listing">
        {precedents.map((precedent) => (
          <Precedent key={`${precedent.id}/${precedent.defendant}`} {...precedent} model={model} />
        ))}
      </ul>
    </Card>
  );
}

function spreadText({ cases, months: [least, , median, , most], probation }: Api["Spread"]) {
  const range = least == null ? sentence(least) : span(least, most);
  const suspended = probation != null && t("spread.probation", { share: percent(probation) });
  return joined([t("spread", { n: cases, range, median: sentence(median) }), suspended], " ");
}

function Precedent({ model, ...precedent }: Api["Precedent"] & { model: Model }) {
  const { id, defendant, charges, months, penalty, probation_months: probation } = precedent;
  const { same_tier, amounts = {}, circumstances = [] } = precedent;
  const particulars = [
    !same_tier && t("other_tier"),
    ...Object.entries(amounts).map(
      ([name, n]) => `${amountName(name)} ${amountText(name, n, model)}`,
    ),
    ...circumstances.map((name) => circumstanceName(name, model)),
  ];
  const term = penalty && joined([t(`penalty.${penalty}`), months && duration(months)], " ");
  return (
    <li>
      <a class="entry" href={link("decision", { index: model.index, id })}>
        <span class="entry-head">
          <strong>{joined([id, defendant])}</strong>
          {charges.map((charge) => (
            <span class="tag">{charge}</span>
          ))}
          <span class="tag term">{term || sentence(months)}</span>
          {!!probation && (
            <span class="tag term">{`${t("probation")} ${duration(probation)}`}</span>
          )}
        </span>
        <span class="note">{joined(particulars)}</span>
        <span class="snippet" lang="zh">
          {precedent.text}
        </span>
      </a>
    </li>
  );
}
