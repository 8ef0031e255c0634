// Putting a judgment's penalties, articles, amounts and circumstances into words.

import { duration, insertedNumeral, percent, sentence, t, translated } from "./i18n.js";

export const amountName = (name) => translated(`amount.${name}`, name);
export const circumstanceName = (name, wording) => translated(`circumstance.${name}`, wording ?? name);
export const reasonName = ({ reason_code, reason }) => translated(`reason.${reason_code}`, reason);

export function articleName(article) {
  const [n, inserted] = article.split("-");
  return inserted ? t("article.inserted", { n, sub: insertedNumeral(inserted) }) : t("article", { n });
}

/** Months from `low` to `high`, either of which may be absent. */
export function span(low, high) {
  if (high == null) return t("span.from", { from: duration(low ?? 0) });
  if (low === high) return duration(high);
  return low ? t("span", { from: duration(low), to: duration(high) }) : t("span.to", { to: duration(high) });
}

/** What a tier or a statutory range allows. */
export const penalties = ({ least_months, most_months, life, death }) =>
  [most_months && span(least_months, most_months), life && t("life"), death && t("death")].filter(Boolean).join(" / ") || t("term.none");

// A probability of 0 rules an outcome out, whereas null only says that it is unknown.
const gravest = ({ life, death }) => t(death === 0 ? "life" : life === 0 ? "death" : "term.capital");

export const estimate = (term) => (term.months == null ? gravest(term) : sentence(term.months));

export function interval(term) {
  if (!term.interval) return "";
  const [low, high] = term.interval;
  return high == null ? t("span", { from: duration(low), to: gravest(term) }) : span(low, high);
}

const MIN_SHOWN_PROBABILITY = 0.01;

export const worthShowing = (probability) => probability >= MIN_SHOWN_PROBABILITY;

/** The sentence below the tier, which is never death, unless it is too unlikely to mention. */
export const mitigatedTerm = ({ mitigated }) =>
  mitigated && (mitigated.score == null || worthShowing(mitigated.score)) ? { ...mitigated, death: 0 } : null;

export function probationChance({ eligible, score }) {
  if (!eligible) return t("probation.excluded");
  return score == null ? t("probation.possible") : t("probation.chance", { chance: percent(score) });
}
