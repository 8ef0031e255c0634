// A judgment model's results: the charge, the sentence or why there is none, and the law behind it.

import { card, fill, h, meter } from "./dom.js";
import { sentenceChart } from "./sentence_chart.js";
import { comparison, namedScenarios, scenarioEditor } from "./scenarios.js";
import { amountName, articleName, circumstanceName, estimate, interval, mitigatedTerm, probationChance, span, worthShowing } from "./legal_terms.js";
import { candidates, questions, reason } from "./questions.js";
import { guidelineCard, tierCard } from "./tier.js";
import { precedentCard } from "./precedents.js";
import { whatIfCard } from "./what_if.js";
import { evidenceMarks, hue, quotes } from "./highlighting.js";
import { runnersUp } from "./subjects.js";
import { translated, number, percent, t } from "./i18n.js";

export function judgmentMarks({ charges, amounts = [], circumstances = [] }) {
  const marks = (items, kind, title) =>
    items.flatMap((item) => item.spans.map(([start, end]) => ({ start, end, kind, title: title(item) })));
  return [
    ...evidenceMarks(charges),
    ...marks(amounts, "fact", (amount) => amountName(amount.name)),
    ...marks(circumstances.filter((c) => c.present), "fact", (c) => circumstanceName(c.name, c.wording)),
  ];
}

/** The findings are those of the scenario that is being edited, if there is one. */
export function judgmentResults(result, model) {
  const findings = h(".findings"), controls = model.overrides && h(".screen-only");
  const editor = scenarioEditor(result, model, redraw);
  function redraw() {
    const rows = namedScenarios(result, model), focused = document.activeElement?.id;
    const shown = rows.at(result.draft ? -1 : 0), { answer, name, changed } = shown;
    fill(findings,
      rows.length > 1 && h("p.shown", { role: "status" }, h("strong", name), changed),
      answer.charges.length > 0 && chargeCard(answer),
      outcomeCard(shown, rows, model, editor),
      tierCard(answer),
      guidelineCard(answer),
      precedentCard(answer, result.index));
    if (controls) fill(controls, whatIfCard(result, model, editor));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
  redraw();
  return { findings, controls };
}

function chargeCard({ charges, articles, runners_up, tier, charges_given, support = {} }) {
  const scored = (score) => !charges_given && [meter(score), h("span.score", percent(score))];
  return card(t(charges_given ? "charge.given" : "charge"),
    charges.map(({ label, score, evidence }, place) => h(`.finding.${hue(place)}`,
      h(".headline", h("h3", { lang: "zh" }, label), scored(score)),
      support[label] > 0 && h("p.note", t("support", { n: support[label] })),
      quotes(evidence, 1, "zh"))),
    articles.map(({ label, score }) => h(".headline.article", h("h3", articleName(provision(label, tier))), scored(score))),
    !charges_given && runnersUp(runners_up?.charges));
}

/** 133-1 for 133 in a case of 危险驾驶: records often leave out an inserted article's number. */
function provision(article, tier) {
  const own = (tier?.possible ?? []).map((possible) => possible.article);
  return own.includes(article) ? article : own.find((each) => each.startsWith(`${article}-`)) ?? article;
}

function outcomeCard({ answer, chargeGiven }, rows, model, editor) {
  const { term, warnings = [] } = answer, drawn = rows.filter((row) => row.answer.term);
  return card(t(term ? "sentence" : "no_sentence"),
    term ? figures(answer) : [reason(answer), !chargeGiven && candidates(answer, model, editor)],
    questions(answer, model, editor),
    drawn.length > 0 && h(".picture", sentenceChart(drawn)),
    rows.length > 1 && comparison(rows),
    h("dl.details", mitigation(answer), probation(answer), penaltyKinds(answer), offence(answer)),
    answer.facts && h("p.note", t("facts_only")),
    warnings.map(({ code, message }) => h("p.warning", { title: message }, translated(`warning.${code}`, message))),
    h("p.note.caution", t("caution")));
}

function figures({ term, fine, recommendation }) {
  const figure = (name, value, id) => h(".figure", h("span", name), h("strong", { id }, value));
  return h(".figures",
    figure(translated(`estimate.${term.source}`, t("estimate")), estimate(term), "estimate"),
    term.interval && figure(t("interval"), interval(term), "interval"),
    recommendation && figure(t("recommendation"), span(...recommendation)),
    fine && figure(t("fine"), `¥${number(fine.amount)}`),
    ["life", "death"].map((outcome) => worthShowing(term[outcome]) && figure(t(outcome), percent(term[outcome]))));
}

const detail = (name, text, note) => [h("dt", t(name)), h("dd", { id: name }, text, note)];
const withChance = (text, score) => (score == null ? text : t("with_chance", { text, chance: percent(score) }));

function mitigation(answer) {
  const lower = mitigatedTerm(answer);
  return lower && detail("mitigated", withChance(estimate(lower), lower.score),
    h("span.note", t("mitigated.help", { interval: interval(lower) })));
}

const probation = ({ probation: found }) => found && detail("probation",
  [probationChance(found), found.recommended && t("probation.recommended")].filter(Boolean).join(" · "),
  h("span.note", { lang: "en" }, found.basis));

/** The likely ones with their chances or, if nothing was learnt of them, all that the law allows. */
function penaltyKinds({ penalties = [] }) {
  const likely = penalties.filter(({ score }) => worthShowing(score)).sort((a, b) => b.score - a.score);
  const name = ({ label, score }) => [t(`penalty.${label}`), score != null && percent(score)].filter(Boolean).join(" ");
  return penalties.length > 0 &&
    detail(likely.length ? "penalty" : "penalty.allowed", (likely.length ? likely : penalties).map(name).join(" · "));
}

function offence({ date, province, age }) {
  const known = [date, province, age && t("aged", { age: [...new Set(age)].join("–") })].filter(Boolean);
  return known.length > 0 && detail("offence", known.join(" · "));
}
