// The sentencing guidelines' arithmetic.

import type { Api } from "../api/types";
import { Card } from "../components/layout";
import { Table } from "../components/tables";
import { number, t } from "../languages/phrases";
import type { AnswerProps } from "./Findings";
import { tierName } from "./wording";

const between = (ends: number[]) => [...new Set(ends)].map((end) => number(end)).join(" – ");

const signed = (value: number) =>
  `${value > 0 ? "+" : value < 0 ? "−" : ""}${number(Math.abs(value))}`;

const change = ({ unit, change: ends }: Api["GuidelineStep"]) =>
  [...new Set(ends)]
    .map(signed)
    .map((n) => (unit === "percent" ? `${n}%` : t("tick.months", { n })))
    .join(" … ");

const sourced = (name: string, source: string) => (
  <>
    {name}
    <span class="note">{source}</span>
  </>
);

export function Guideline({ answer: { guideline }, model }: AnswerProps) {
  if (!guideline) return null;
  const { charge, tier, start, steps, months, source } = guideline;
  return (
    <Card title={t("guideline")} kind="guideline">
      <p class="note">
        {charge} · {tierName(tier, model)}
      </p>
      <Table
        label={t("guideline")}
        head={["", t("guideline.change"), t("guideline.months")]}
        rows={[
          [sourced(t("guideline.start"), source), "", between(start)],
          ...steps.map((step) => [
            sourced(step.name, step.source),
            change(step),
            between(step.months),
          ]),
          [<strong>{t("guideline.result")}</strong>, "", <strong>{between(months)}</strong>],
        ]}
      />
    </Card>
  );
}
