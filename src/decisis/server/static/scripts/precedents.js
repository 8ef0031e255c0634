// The decided cases that are comparable to an answer, and the spread of their sentences.

import { button, card, h } from "./dom.js";
import { withFeedback } from "./api.js";
import { amountName, circumstanceName, span } from "./legal_terms.js";
import { openDocument } from "./related.js";
import { duration, number, percent, sentence, t } from "./i18n.js";

export const precedentCard = ({ precedents = [], spread }, index) =>
  precedents.length > 0 && card(t("similar.judgment"),
    spread && h("p", { id: "spread" }, spreadText(spread)),
    h("ul.listing", precedents.map((precedent) => h("li",
      button("entry", [
        h("span.entry-head", h("strong", [precedent.id, precedent.defendant].filter(Boolean).join(" · ")), tags(precedent)),
        h("span.note", particulars(precedent)),
        h("span.snippet", { lang: "zh" }, precedent.text),
      ], withFeedback(() => openDocument(index, precedent.id)))))));

const orCapital = (months) => (months == null ? t("term.capital") : sentence(months));

function spreadText({ cases, months: [least, , median, , most], probation }) {
  const range = least == null ? orCapital(least) : span(least, most);
  const suspended = probation != null && t("spread.probation", { share: percent(probation) });
  return [t("spread", { n: cases, range, median: orCapital(median) }), suspended].filter(Boolean).join(" ");
}

const tags = ({ charges, months, penalty, probation_months }) => [
  charges.map((charge) => h("span.tag", charge)),
  h("span.tag.term", penalty ? [t(`penalty.${penalty}`), months > 0 && duration(months)].filter(Boolean).join(" ") : orCapital(months)),
  probation_months > 0 && h("span.tag.term", `${t("probation")} ${duration(probation_months)}`),
];

const particulars = ({ same_tier, amounts, circumstances }) => [
  !same_tier && t("other_tier"),
  ...Object.entries(amounts).map(([name, value]) => `${amountName(name)} ${number(value)}`),
  ...circumstances.map((name) => circumstanceName(name)),
].filter(Boolean).join(" · ");
