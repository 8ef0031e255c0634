// The facts that an answer rests on. On paper it stands in for the controls that correct them.

import { Card } from "../components/layout";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import type { AnswerProps } from "./Findings";
import { ageText, amountName, amountText, circumstanceName } from "./wording";

export function FactsUsed({ answer, model }: AnswerProps) {
  const { defendant, date, province, age, amounts = [], circumstances = [] } = answer;
  const marked = (text: string, given: boolean) => (given ? t("as_given", { text }) : text);
  const listed = (present: boolean) =>
    joined(
      circumstances
        .filter((each) => each.present === present)
        .map(({ name, given }) => marked(circumstanceName(name, model), given)),
    );
  const rows = [
    [t("defendant"), defendant],
    [t("date"), date],
    [t("province"), province],
    [t("age"), age && ageText(age)],
    ...amounts.map((a) => [
      amountName(a.name),
      marked(amountText(a.name, a.value, model), a.given),
    ]),
    [t("circumstances"), listed(true)],
    [t("circumstances.denied"), listed(false)],
  ].filter(([, value]) => value);
  if (!rows.length) return null;
  return (
    <Card title={t("facts_used")} kind={model.overrides ? "print-only" : ""}>
      <dl class="details">
        {rows.map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </Card>
  );
}
