// What-if scenarios: asking again with other options, and comparing the outcomes.

import { h, table } from "./dom.js";
import { withFeedback } from "./api.js";
import { amountName, circumstanceName, estimate, interval, probationChance, penalties, reasonName } from "./legal_terms.js";
import { duration, number, t } from "./i18n.js";

/** Keeps `result.draft`, the scenario being edited, and `result.scenarios`. Calls `redraw` on each change. */
export function scenarioEditor(result, model, redraw) {
  let options = result.draft?.options ?? {}, latestRequest = 0;
  const settle = () => ((options = result.draft?.options ?? {}), redraw());

  // An option that is undefined is left as the facts have it.
  const suppose = withFeedback(async (change) => {
    options = defined({ ...options, ...change });
    const sent = options, requestNumber = ++latestRequest;
    try {
      const answer = changes(sent, model).length ? await result.predict({ ...sent, explain: false }) : null;
      if (requestNumber === latestRequest) result.draft = answer && { options: sent, answer };
    } finally {
      if (requestNumber === latestRequest) settle();
    }
  });
  const restart = (scenarios) => {
    latestRequest++;
    Object.assign(result, { scenarios, draft: null, extraAmounts: [] });
    settle();
  };
  return {
    suppose,
    supposeIn: (group, name, value) => suppose({ [group]: defined({ ...options[group], [name]: value }) }),
    addAmount: (name) => ((result.extraAmounts = [...(result.extraAmounts ?? []), name]), redraw()),
    keep: () => restart([...result.scenarios, result.draft]),
    clear: () => restart([]),
  };
}

const defined = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

function changes({ charges = [], defendant, date, province, age, amounts = {}, circumstances = {} }, model) {
  return [
    ...charges, defendant, date, province, age != null && t("aged", { age }),
    ...Object.entries(amounts).map(([name, value]) => `${amountName(name)} ${number(value)}`),
    ...Object.entries(circumstances).map(([name, present]) =>
      `${present ? "+" : "−"} ${circumstanceName(name, model.overrides.circumstances[name])}`),
  ].filter(Boolean);
}

/** The first answer, the kept scenarios and the draft, each with its name and what it changes. */
export function namedScenarios({ answer, given, scenarios, draft }, model) {
  return [{ options: {}, answer }, ...scenarios, draft].filter(Boolean).map((row, place) => ({
    answer: row.answer,
    name: place ? t("scenario", { n: place }) : t(given ? "charge_alone" : "as_written"),
    changed: changes(row.options, model).join(", "),
    supposed: place > 0,
    chargeGiven: Boolean(given ?? row.options.charges),
  }));
}

export function comparison(rows) {
  const base = rows[0].answer.term?.months;
  const shift = (months) => months != null && base != null && months !== base &&
    h(`span.shift.${months > base ? "worse" : "better"}`, `${months > base ? "+" : "−"}${duration(Math.abs(months - base))}`);
  const cells = ({ name, changed, answer: { charges, tier, term, probation, ...answer } }) => [
    [h("strong", name), h("span.note", changed)],
    [charges.map((charge) => charge.label).join("、"), tier && h("span.note", penalties(tier))],
    term ? [estimate(term), shift(term.months)] : reasonName(answer),
    term && interval(term),
    probation && probationChance(probation),
  ];
  return h(".compared", table(["", t("charge_and_tier"), t("estimate"), t("interval"), t("probation")], rows.map(cells)));
}
