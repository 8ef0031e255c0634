// Comparing a retrained model with the one in service, label by label on the audit set.

import { card, h, table } from "./dom.js";
import { number, t } from "./i18n.js";

const ENOUGH_AUDITED = 30; // audit documents
const NO_SCORES = { f1: 0, recall: 0, support: 0, predicted: 0 };

export const candidateCard = ({ version, comparison: { audited, current, candidate, dropped } }) =>
  h(".candidate", card([`${t("release.candidate")} `, h("code", version)],
    h("p.note", t("candidate.trained", { n: candidate.trained_on, before: current.trained_on }), " ",
      audited > 0 && t("audited", { n: audited })),
    audited < ENOUGH_AUDITED && h("p.warning", t(audited ? "audit.few" : "audit.none")),
    dropped.length > 0 && h("p.warning", t("candidate.dropped", { labels: dropped.join("; ") })),
    audited > 0 && scores(current.scores, candidate.scores)));

function scores(before, after) {
  const f1 = (old, now) => [number(old, 1), number(now, 1), Math.abs(now - old) >= 0.05 &&
    h(`span.shift.${now > old ? "better" : "worse"}`, `${now > old ? "+" : "−"}${number(Math.abs(now - old), 1)}`)];
  const wrong = (rates) => rates.predicted - Math.round((rates.recall * rates.support) / 100);
  const labels = Object.keys({ ...before.labels, ...after.labels }).map((name) => {
    const old = before.labels[name] ?? NO_SCORES, now = after.labels[name] ?? NO_SCORES;
    // A label that no audit document has can still be given wrongly, though it has no F1.
    return [name, number(old.support), ...(old.support ? f1(old.f1, now.f1) : ["", "", ""]), `${wrong(old)} → ${wrong(now)}`];
  });
  return table(["F1", t("in_audit"), t("in_service"), t("release.candidate"), "", t("wrongly")], [
    ...["micro", "macro"].map((kind) => [h("strong", t(kind)), "", ...f1(before[kind].f1, after[kind].f1), ""]),
    ...labels,
  ]);
}
