// The controls for a scenario's amounts and circumstances.

import type { Judgment, Model } from "../api/types";
import { Select } from "../components/controls";
import { t } from "../languages/phrases";
import { AmountInput, DrugSelect } from "./inputs";
import { giveAmount, giveCircumstance, type Scenario } from "./scenarios";
import { amountName, circumstanceName } from "./wording";

const SETTLED_BY_AGE = ["minor", "elderly"];

/** `read` are answers that show what was read. Later ones count over earlier ones. */
type Props = { model: Model; scenario: Scenario; read: Judgment[] };

type AdderProps = {
  id: string;
  prompt: string;
  choices: [string, string][];
  onAdd: (name: string) => void;
};

const Adder = ({ id, prompt, choices, onAdd }: AdderProps) => (
  <Select
    id={id}
    class="adder"
    aria-label={prompt}
    choices={[["", prompt], ...choices]}
    value=""
    onValue={onAdd}
  />
);

/** In the model's order, so that no control moves when an answer arrives. */
const split = (names: string[], isShown: (name: string) => boolean) => ({
  shown: names.filter(isShown),
  others: names.filter((name) => !isShown(name)),
});

export function Amounts({ model, scenario: { amounts: given = {} }, read }: Props) {
  const found = read.flatMap((answer) => answer.amounts ?? []).filter((each) => !each.given);
  const values = new Map(found.map(({ name, value }) => [name, String(value)]));
  const all = Object.keys(model.overrides?.amounts ?? {});
  const { shown, others } = split(all, (name) => values.has(name) || name in given);
  const add = (name: string) => {
    giveAmount(name, "");
    setTimeout(() => document.getElementById(`amount-${name}`)?.focus());
  };
  return (
    <div class="fields">
      {shown.map((name) => (
        <AmountInput
          {...{ key: name, id: `amount-${name}`, name, model }}
          value={given[name] ?? values.get(name) ?? ""}
          onValue={(value) =>
            giveAmount(name, value && value !== values.get(name) ? value : undefined)
          }
        />
      ))}
      {shown.includes("drugs") && <DrugSelect key="drug" id="drug" model={model} />}
      <Adder
        key="add"
        id="add-amount"
        prompt={t("add_amount")}
        choices={others.map((name) => [name, amountName(name)])}
        onAdd={add}
      />
    </div>
  );
}

export function Circumstances({
  model,
  scenario: { circumstances: given = {}, age },
  read,
}: Props) {
  const found = read.flatMap((answer) => answer.circumstances ?? []).filter((each) => !each.given);
  const values = new Map(found.map(({ name, present }) => [name, present]));
  const all = Object.keys(model.overrides?.circumstances ?? {});
  const open = all.filter((name) => !age || !SETTLED_BY_AGE.includes(name));
  const { shown, others } = split(open, (name) => values.has(name) || name in given);
  const set = (name: string, present: boolean) =>
    giveCircumstance(name, present === values.get(name) ? undefined : present);
  return (
    <>
      <div class="chips">
        {shown.map((name) => {
          const present = given[name] ?? values.get(name) ?? false;
          return (
            <button
              type="button"
              {...{ key: name, id: `circumstance-${name}`, class: "chip" }}
              aria-pressed={present}
              onClick={() => set(name, !present)}
            >
              {circumstanceName(name, model)}
            </button>
          );
        })}
      </div>
      <Adder
        id="add-circumstance"
        prompt={t("add_circumstance")}
        choices={others.map((name) => [name, circumstanceName(name, model)])}
        onAdd={(name) => set(name, true)}
      />
    </>
  );
}
