// The provisions that a text cites, and the decisions that are like it.

import { button, card, fill, h } from "./dom.js";
import { apiPath, request, withFeedback } from "./api.js";
import { fictionalNotice, scrollToMark, documentView } from "./highlighting.js";
import { insertedNumeral, sentence, t } from "./i18n.js";

const MOST_REFERENCES = 8;

// How lawyers cite a section in each language. An index is queried with the default form, "ACT § N".
const CITING = {
  hu: (act, section) => `${act} ${section}. ${act === "Alaptörvény" ? "cikk" : "§"}`,
  zh: (act, section) => `《${act}》第${section.replace(/-(\d)$|$/, (_, n) => (n ? `条之${insertedNumeral(n)}` : "条"))}`,
};

const cited = ({ act, section }, lang) => (section ? CITING[lang]?.(act, section) ?? `${act} § ${section}` : act);

export const referenceMarks = (references, lang) =>
  references.map((reference) => ({ ...reference, kind: "reference", title: cited(reference, lang) }));

export function referenceCard(references, lang, index) {
  const groups = [...Map.groupBy(references, (reference) => cited(reference, lang))].sort((a, b) => b[1].length - a[1].length);
  const rows = groups.map(([provision, mentions]) => {
    let clicks = 0;
    return h("li",
      button("link", provision, () => scrollToMark(mentions[clicks++ % mentions.length].start)),
      mentions.length > 1 && h("span.note", `×${mentions.length}`),
      index && h("a.citing", { href: `#archive?${new URLSearchParams({ index: index.name, provision: cited(mentions[0]) })}` }, t("citing")));
  });
  const rest = rows.splice(MOST_REFERENCES);
  return rows.length > 0 && card(t("references"), h("ul.references", rows),
    rest.length > 0 && h("details", h("summary", t("more", { n: rest.length })), h("ul.references", rest)));
}

export const similarCard = (matches, index) =>
  matches.length > 0 && card(t(`similar.${index.task}`), listing(matches, index));

const tags = (item) => [
  item.labels.map((label) => h(`span.tag.${item.predicted ? "predicted" : ""}`, { title: item.predicted && t("source.model") }, label)),
  item.term && h("span.tag.term", item.term.death ? t("death") : item.term.life ? t("life") : sentence(item.term.months)),
];

export const listing = (items, index) => h("ul.listing", items.map((item) => h("li",
  button("entry", [h("span.entry-head", h("strong", item.id), tags(item)), h("span.snippet", { lang: index.language }, item.passage?.text ?? item.opening)],
    withFeedback(() => openDocument(index, item.id))))));

/** Open an indexed decision in a dialog, with its own references and similar decisions. */
export async function openDocument(index, id) {
  const item = await request(apiPath("indexes", index.name, "document"), { id });
  const [{ references }, { similar }] = await Promise.all([
    request("v1/extract", { text: item.text, language: index.language }),
    request(apiPath("indexes", index.name, "similar"), { text: item.text, top: 6 }),
  ]);
  const view = document.querySelector(".view");
  const dialog = view.querySelector("dialog") ?? h("dialog", {
    onclose: () => dialog.remove(),
    onclick: (event) => event.target === dialog && dialog.close(),
  });
  if (!dialog.open) view.prepend(dialog);
  fill(dialog, h(".reader",
    h(".bar", h(".titles", h("h1", item.id), h("p", tags(item))), fictionalNotice(index),
      button("secondary", t("close"), () => dialog.close())),
    h(".columns", documentView(null, item.text, referenceMarks(references, index.language), index.language),
      h(".findings", referenceCard(references, index.language, index), similarCard(similar.filter((m) => m.id !== id), index)))));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTo(0, 0);
}
