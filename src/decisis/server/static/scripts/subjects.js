// A document's subjects, each with its evidence.

import { card, h, meter } from "./dom.js";
import { hue, quotes } from "./highlighting.js";
import { languageName, percent, t } from "./i18n.js";

const whyNoLabel = ({ reason, language }) => language
  ? t("reason.language", { language: languageName(language) })
  : t(reason ? "reason.unfamiliar" : "no_label");

export function subjectResults(answer, model) {
  const named = (label) => model.index
    ? h("a", { href: `#archive?${new URLSearchParams({ index: model.index, label })}` }, label)
    : label;
  return card(t("subjects"),
    answer.labels.map(({ label, score, evidence }, place) => h(`.finding.${hue(place)}`,
      h(".headline", h("h3", named(label)), meter(score), h("span.score", percent(score))),
      quotes(evidence, 2, model.language))),
    !answer.labels.length && h("p.abstention", whyNoLabel(answer)),
    runnersUp(answer.runners_up),
    answer.unvalidated && h("p.warning", t("unvalidated")));
}

export const runnersUp = (others) => others?.length > 0 &&
  h("p.note.others", `${t("less_likely")} `, others.map((s) => `${s.label} ${percent(s.score)}`).join(" · "));
