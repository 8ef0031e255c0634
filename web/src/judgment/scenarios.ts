// What the user has corrected or supposed. It is all in the address, apart for each defendant.
// A defendant's first scenario is the case itself, with its corrections.

import type { Model } from "../api/types";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { amend, numberIn, query } from "../state/address";
import { amountName, amountText, circumstanceName } from "./wording";

/** Values are as typed, such as 5万. The service reads them. */
export type Scenario = {
  charge?: string;
  date?: string;
  province?: string;
  age?: string;
  drug?: string;
  amounts?: Record<string, string | undefined>;
  circumstances?: Record<string, boolean | undefined>;
};

export const MOST_SCENARIOS = 8;

const NESTED = ["amounts", "circumstances"];

const isObject = (value: unknown) => typeof value === "object" && value !== null;

const isScenario = (value: unknown) =>
  isObject(value) &&
  Object.entries(value).every(([name, each]) =>
    NESTED.includes(name) ? isObject(each) : typeof each === "string",
  );

/** An address can be cut short or edited by hand. */
export function scenarios(list = listName()): Scenario[] {
  try {
    const given: Scenario[] = JSON.parse(query.value[list] ?? "");
    return given.length && given.every(isScenario) ? given.slice(0, MOST_SCENARIOS) : [{}];
  } catch {
    return [{}];
  }
}

const listName = () => `given${numberIn("defendant") || ""}`;

/** What has been corrected for the case as a whole, and is no defendant's own. */
export function sharedCorrections(): Scenario {
  const { date, province, drug, amounts } = scenarios("given")[0] ?? {};
  return { date, province, drug, amounts };
}

export const chosenScenario = () => Math.min(numberIn("scenario"), scenarios().length - 1);

export const shownScenario = () => scenarios()[chosenScenario()] ?? {};

export const chooseScenario = (number: number) => amend({ scenario: number || null });

function store(all: Scenario[], chosen: number) {
  const withoutEmpty = (key: string, value: unknown) =>
    NESTED.includes(key) && JSON.stringify(value) === "{}" ? undefined : value;
  const text = JSON.stringify(all, withoutEmpty);
  amend({ [listName()]: text === "[{}]" ? null : text, scenario: chosen || null });
}

// These read the address when they are called, so that two quick changes both take effect.

function update(change: (scenario: Scenario) => Scenario) {
  const chosen = chosenScenario();
  store(scenarios().with(chosen, change(shownScenario())), chosen);
}

/** A value that is undefined is left as the facts have it. */
export const give = (change: Scenario) => update((scenario) => ({ ...scenario, ...change }));

export const giveAmount = (name: string, value?: string) =>
  update((scenario) => ({ ...scenario, amounts: { ...scenario.amounts, [name]: value } }));

export const giveCircumstance = (name: string, present?: boolean) =>
  update((each) => ({ ...each, circumstances: { ...each.circumstances, [name]: present } }));

export const clearScenario = () => update(() => ({}));

/** The new one starts as a copy of the one that is shown. */
export function addScenario() {
  const all = scenarios();
  store([...all, shownScenario()], all.length);
}

export const removeScenario = () =>
  store(scenarios().toSpliced(chosenScenario(), 1), chosenScenario() - 1);

export const scenarioName = (number: number) =>
  number ? t("scenario", { n: number }) : t("scenario.first");

/** In words, what a scenario gives. */
export function changes(scenario: Scenario, model: Model) {
  const { charge, date, province, age, drug, amounts = {}, circumstances = {} } = scenario;
  const amount = ([name, value]: [string, string | undefined]) =>
    value && `${amountName(name)} ${amountText(name, Number(value) || value, model)}`;
  const circumstance = ([name, present]: [string, boolean | undefined]) =>
    `${present ? "+" : "−"} ${circumstanceName(name, model)}`;
  return joined([
    ...[charge, date, province, age && t("aged", { age }), drug],
    ...Object.entries(amounts).map(amount),
    ...Object.entries(circumstances).map(circumstance),
  ]);
}
