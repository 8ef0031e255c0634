// Putting a judgment's penalties, articles, amounts and circumstances into words.

import type { Api, Judgment, Model } from "../api/types";
import { chance, duration, joined } from "../languages/formats";
import { language, number, t, translated } from "../languages/phrases";

type Term = Pick<Api["TermAnswer"], "months" | "interval" | "life" | "death">;
type Penalties = Pick<Api["TierAnswer"], "least_months" | "most_months" | "life" | "death">;

export const amountName = (name: string) => translated(`amount.${name}`, name);
export const unitName = (unit: string) => translated(`unit.${unit}`, unit);

export function amountText(name: string, value: number | string, model: Model) {
  const unit = model.overrides?.amounts[name] ?? "";
  const isCount = unitName(unit) === t("unit.items");
  return typeof value === "string"
    ? value
    : joined([number(value), !isCount && unitName(unit)], " ");
}

export const circumstanceName = (name: string, model: Model) =>
  translated(`circumstance.${name}`, model.overrides?.circumstances[name] ?? name);

/** The statute's own term, with its translation where there is one. */
export function tierName(term: string, model: Model) {
  const terms = Object.entries(model.overrides?.circumstances ?? {});
  const [name] = terms.find(([, each]) => each === term) ?? [];
  const meaning = name && language.value !== "zh" ? circumstanceName(name, model) : term;
  return meaning === term ? term : `${meaning} (${term})`;
}

/** The 一 of 133之一, which the service writes as 133-1. */
export const insertedNumeral = (digit: string) => "一二三四五六七八九"[Number(digit) - 1] ?? digit;

export function articleName(article: string) {
  const [n, inserted] = article.split("-");
  return inserted
    ? t("article.inserted", { n, sub: insertedNumeral(inserted) })
    : t("article", { n });
}

/** With 133-1 for 133 in a case of 危险驾驶: records often leave out an inserted article's number. */
export function articlesOf({ articles = [], tier, ranges = [] }: Partial<Judgment>) {
  const own = [...(tier?.possible ?? []), ...ranges].flatMap(({ article }) => article.split(" "));
  return articles.map(({ label, score }) => {
    const inserted = !own.includes(label) && own.find((each) => each.startsWith(`${label}-`));
    return { label: inserted || label, score };
  });
}

export const sentence = (months?: number | null) =>
  months == null ? t("term.capital") : months === 0 ? t("term.none") : duration(months);

/** Months from `low` to `high`, either of which may be absent. */
export function span(low?: number | null, high?: number | null) {
  if (high == null) return t("span.from", { from: duration(low ?? 0) });
  if (low === high) return duration(high);
  const to = duration(high);
  return low ? t("span", { from: duration(low), to }) : t("span.to", { to });
}

/** What a tier or a statutory range allows. */
export const penalties = ({ least_months, most_months, life, death }: Penalties) =>
  joined(
    [most_months && span(least_months, most_months), life && t("life"), death && t("death")],
    " / ",
  ) || t("term.none");

// A probability of 0 rules an outcome out, whereas null only says that it is unknown.
const gravest = ({ life, death }: Term) =>
  t(death === 0 ? "life" : life === 0 ? "death" : "term.capital");

export const estimate = (term: Term) =>
  term.months == null ? gravest(term) : sentence(term.months);

export function interval(term: Term) {
  if (!term.interval) return "";
  const [low, high] = term.interval;
  return high == null
    ? t("span", { from: duration(low ?? 0), to: gravest(term) })
    : span(low, high);
}

const MIN_SHOWN_PROBABILITY = 0.01;

export const worthShowing = (probability?: number | null): probability is number =>
  (probability ?? 0) >= MIN_SHOWN_PROBABILITY;

/** The sentence below the tier, which is never death, unless it is too unlikely to mention. */
export const mitigatedTerm = ({ mitigated }: Judgment) =>
  mitigated && (mitigated.score == null || worthShowing(mitigated.score))
    ? { ...mitigated, death: 0 }
    : undefined;

export function probationChance({ eligible, score }: Api["Probation"]) {
  if (!eligible) return t("probation.excluded");
  return score == null ? t("probation.possible") : t("probation.chance", { chance: chance(score) });
}

export const chargesOf = ({ charges }: Judgment) => charges.map(({ label }) => label).join("、");

export const outcome = ({ term, reason_code }: Judgment) =>
  term ? estimate(term) : t(reason_code ? `reason.${reason_code}` : "no_sentence");

export const ageText = (ages: number[]) => [...new Set(ages)].join("–");
