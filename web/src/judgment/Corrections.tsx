// What was read from the facts, as controls: to correct it, or to suppose something else.

import type { Facts } from "../analyse/facts";
import type { Failure } from "../api/client";
import type { Judgment, Model } from "../api/types";
import { Button, Field, FinishedInput, Select } from "../components/controls";
import { ErrorNote } from "../components/feedback";
import { Card } from "../components/layout";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { Amounts, Circumstances } from "./FactControls";
import { ChargeInput } from "./inputs";
import * as editing from "./scenarios";
import { ageText, chargesOf, outcome, penalties } from "./wording";

/** `written` is the answer with nothing corrected, and `answer` the latest for this defendant. */
type Props = {
  model: Model;
  facts: Facts;
  written?: Judgment;
  answer?: Judgment;
  isCurrent: boolean;
  error?: Failure;
};

export const ScenarioError = ({ error }: { error: Failure }) => (
  <ErrorNote error={error} controls={{ charges: t("charge") }} />
);

export function Corrections({ model, facts, written, answer, isCurrent, error }: Props) {
  const scenario = editing.shownScenario();
  // Of a text that was refused, only a scenario with a charge shows what was read.
  const read = [answer, written].flatMap((each) => each ?? []);
  return (
    <Card title={t("corrections")} kind="corrections screen-only">
      <p class="note">{t("corrections.help")}</p>
      <ScenarioTabs />
      <ChargeInput
        model={model}
        label={t("charge")}
        placeholder={facts.charge ?? ((written && chargesOf(written)) || t("from_charge.hint"))}
        value={scenario.charge ?? ""}
        onValue={(charge) => editing.give({ charge: charge || undefined })}
      />
      <Offence model={model} scenario={scenario} written={written} />
      <Amounts model={model} scenario={scenario} read={read} />
      <Circumstances model={model} scenario={scenario} read={read} />
      <div class="actions">
        <Button kind="link" id="reset" onPress={editing.clearScenario}>
          {t("reset")}
        </Button>
        {editing.chosenScenario() > 0 && (
          <Button id="remove-scenario" onPress={editing.removeScenario}>
            {t("scenario.remove")}
          </Button>
        )}
      </div>
      <div class={isCurrent || error ? "result" : "result outdated"} role="status">
        {error && !isCurrent ? (
          <ScenarioError error={error} />
        ) : (
          answer &&
          joined([chargesOf(answer), answer.tier && penalties(answer.tier), outcome(answer)])
        )}
      </div>
    </Card>
  );
}

function ScenarioTabs() {
  const [all, chosen] = [editing.scenarios(), editing.chosenScenario()];
  return (
    <div class="tabs scenarios">
      {all.map((_, number) => (
        <button
          type="button"
          aria-pressed={number === chosen}
          onClick={() => editing.chooseScenario(number)}
        >
          {editing.scenarioName(number)}
        </button>
      ))}
      {all.length < editing.MOST_SCENARIOS && (
        <Button key="add" kind="link" id="add-scenario" onPress={editing.addScenario}>
          + {t("scenario.add")}
        </Button>
      )}
    </div>
  );
}

type OffenceProps = Pick<Props, "model" | "written"> & { scenario: editing.Scenario };

function Offence({ model, scenario, written }: OffenceProps) {
  const giving = (name: "date" | "province" | "age", read?: string | null) => (value: string) =>
    editing.give({ [name]: value && value !== read ? value : undefined });
  const { date, province, age } = written ?? {};
  return (
    <div class="fields">
      <Field label={t("date")}>
        <FinishedInput
          id="date"
          placeholder={t("date.form")}
          value={scenario.date ?? date ?? ""}
          onValue={giving("date", date)}
        />
      </Field>
      <Field label={t("province")}>
        <Select
          id="province"
          choices={[
            ...(province ? [] : [["", t("not_stated")] as const]),
            ...(model.overrides?.provinces ?? []),
          ]}
          value={scenario.province ?? province ?? ""}
          onValue={giving("province", province)}
        />
      </Field>
      <Field label={t("age")}>
        <FinishedInput
          id="age"
          placeholder={age ? ageText(age) : t("not_stated")}
          value={scenario.age ?? ""}
          onValue={giving("age")}
        />
      </Field>
    </div>
  );
}
