// A criminal case: the answer for the chosen defendant and scenario, beside the facts behind it.

import { useRef } from "preact/hooks";
import type { Facts } from "../analyse/facts";
import type { Judgment, Model } from "../api/types";
import { Button } from "../components/controls";
import { Await } from "../components/feedback";
import { evidenceMarks, type Mark } from "../components/marks";
import { loadReferences, References, referenceMarks } from "../components/References";
import { Sheet } from "../components/Sheet";
import { t } from "../languages/phrases";
import { amend, numberIn } from "../state/address";
import { indexNamed } from "../state/session";
import { loadJudgment } from "./answers";
import { Comparison } from "./Comparison";
import { Corrections, ScenarioError } from "./Corrections";
import { FactsUsed } from "./FactsUsed";
import { Findings } from "./Findings";
import {
  changes,
  chosenScenario,
  give,
  scenarioName,
  scenarios,
  sharedCorrections,
  shownScenario,
} from "./scenarios";
import { amountName, circumstanceName } from "./wording";

type Props = { model: Model; facts: Facts };

export function Case({ model, facts }: Props) {
  const whole = loadJudgment(model, facts, {});
  const names = model.overrides ? (whole.data?.defendants ?? []) : [];
  const number = numberIn("defendant");
  // A defendant's number means nothing until the names are known.
  if (number && !whole.data) return <Await loaded={whole}>{() => null}</Await>;
  return (
    <>
      {names.length > 1 && <Defendants names={names} chosen={number} />}
      <Defendant key={number} model={model} facts={facts} name={names[number - 1]} />
    </>
  );
}

const Defendants = ({ names, chosen }: { names: string[]; chosen: number }) => (
  <fieldset class="tabs defendants screen-only">
    <legend>{t("defendant")}</legend>
    {[t("all_defendants"), ...names].map((name, number) => (
      <button
        type="button"
        aria-pressed={number === chosen}
        onClick={() => amend({ defendant: number || null, scenario: null })}
      >
        {name}
      </button>
    ))}
  </fieldset>
);

/** A total of the whole case need not be one defendant's, so the user decides. */
function SharedCorrections({ model }: { model: Model }) {
  const shared = sharedCorrections();
  const listed = changes(shared, model);
  if (!listed) return null;
  return (
    <p class="warning" id="shared">
      {t("shared", { changes: listed })}{" "}
      <Button kind="link screen-only" onPress={() => give(shared)}>
        {t("shared.use")}
      </Button>
    </p>
  );
}

function factMarks(answer: Judgment | undefined, model: Model): Mark[] {
  const marks = (spans: number[][], title: string): Mark[] =>
    spans.map(([start = 0, end = 0]) => ({ start, end, kind: "fact", title }));
  const present = answer?.circumstances?.filter((each) => each.present) ?? [];
  return [
    ...evidenceMarks(answer?.charges ?? []),
    ...(answer?.amounts ?? []).flatMap(({ spans, name }) => marks(spans, amountName(name))),
    ...present.flatMap(({ spans, name }) => marks(spans, circumstanceName(name, model))),
  ];
}

function Defendant({ model, facts, name }: Props & { name?: string }) {
  const [all, chosen] = [scenarios(), chosenScenario()];
  const answers = all.map((scenario) => loadJudgment(model, facts, scenario, name));
  const { data, error } = answers[chosen] ?? {};
  // While a change is being answered, the last answer stays in place, dimmed.
  const last = useRef<Judgment | undefined>(undefined);
  last.current = data ?? last.current;
  const shown = data ?? (error ? undefined : last.current);
  const written = loadJudgment(model, facts, {}, name).data;
  const references = facts.text ? loadReferences(facts.key, facts.text, model.language) : {};
  const marks = [...factMarks(last.current, model), ...referenceMarks(references)];
  const given = changes(shownScenario(), model);
  return (
    <div class="columns case">
      <div class={data || error ? "findings" : "findings outdated"} aria-busy={!data && !error}>
        <p class="print-only caution">{t("caution")}</p>
        {(name || given || all.length > 1) && (
          <p class="shown">
            {name && <strong>{name}</strong>}
            <strong>{scenarioName(chosen)}</strong>
            {given}
          </p>
        )}
        {name && !given && <SharedCorrections model={model} />}
        {!shown && (error ? <ScenarioError error={error} /> : <p class="note">{t("loading")}</p>)}
        {shown && (
          <Findings answer={shown} model={model}>
            {all.length > 1 && <Comparison scenarios={all} answers={answers} model={model} />}
          </Findings>
        )}
      </div>
      <div class="stack facts">
        {shown && <FactsUsed answer={shown} model={model} />}
        {facts.text && <Sheet name={facts.name} text={facts.text} marks={marks} lang="zh" />}
        {model.overrides && (last.current || error) && (
          <Corrections
            {...{ model, facts, written, error }}
            answer={last.current}
            isCurrent={!!data}
          />
        )}
        <References loaded={references} index={indexNamed(model.index)} />
      </div>
    </div>
  );
}
