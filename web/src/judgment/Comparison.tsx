// All of a defendant's scenarios, side by side.

import type { Judgment, Model } from "../api/types";
import { Card } from "../components/layout";
import { Shift } from "../components/scores";
import { Table } from "../components/tables";
import { duration } from "../languages/formats";
import { t } from "../languages/phrases";
import type { Loaded } from "../state/resources";
import { SentenceChart } from "./SentenceChart";
import { changes, chooseScenario, type Scenario, scenarioName } from "./scenarios";
import { chargesOf, interval, outcome, penalties, probationChance } from "./wording";

type Props = { scenarios: Scenario[]; answers: Loaded<Judgment>[]; model: Model };

export function Comparison({ scenarios, answers, model }: Props) {
  const drawn = answers.flatMap(({ data: answer }, number) => {
    const [name, kind] = [scenarioName(number), number ? "supposed" : "written"];
    return answer?.term ? [{ answer, term: answer.term, name, kind }] : [];
  });
  const base = answers[0]?.data?.term?.months;
  const shift = (months?: number | null) =>
    months != null &&
    base != null &&
    months !== base && <Shift by={months - base} better="less" format={duration} />;
  const cells = ({ data: answer, error }: Loaded<Judgment>, number: number) => [
    <>
      <button type="button" class="link" onClick={() => chooseScenario(number)}>
        <strong>{scenarioName(number)}</strong>
      </button>
      <span class="note">{changes(scenarios[number] ?? {}, model)}</span>
    </>,
    answer && (
      <>
        {chargesOf(answer)}
        <span class="note">{answer.tier && penalties(answer.tier)}</span>
      </>
    ),
    answer ? (
      <>
        {outcome(answer)}
        {shift(answer.term?.months)}
        <span class="note">{answer.term && interval(answer.term)}</span>
      </>
    ) : (
      t(error ? "no_answer" : "loading")
    ),
    answer?.probation && probationChance(answer.probation),
  ];
  return (
    <Card title={t("scenarios")} kind="compared">
      {drawn.length > 0 && <SentenceChart rows={drawn} />}
      <Table
        label={t("scenarios")}
        head={["", t("charge_and_tier"), t("estimate"), t("probation")]}
        rows={answers.map(cells)}
      />
    </Card>
  );
}
