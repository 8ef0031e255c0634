// The Models view: each model's details and retraining, and the form to train a new one.

import { candidateCard } from "./candidate.js";
import { button, fill, h, table } from "./dom.js";
import { askName, editor } from "./review.js";
import { apiPath, request, withFeedback, download, refreshSession, session, pollLater } from "./api.js";
import { fictionalNotice } from "./highlighting.js";
import { progressSections } from "./progress.js";
import { trainingCard } from "./training.js";
import { languageName, number, t, dateTime } from "./i18n.js";

export async function models(view) {
  await refreshSession();
  const redraw = () => models(view);
  const withEditor = (action) => withFeedback(() => (editor() ? action() : askName(view, action)));
  const [training, ...cards] = await Promise.all([
    session.workspace && session.roles.includes("train") && trainingCard(redraw),
    ...session.models.map((model) => modelCard(model, withEditor, redraw)),
  ]);
  fill(view,
    h(".bar", h(".titles", h("h1", t("nav.models")), h("p.note", t("models.help")))),
    h(`.columns.${training ? "" : "single"}`, h(".stack", cards), training));
}

async function modelCard(model, withEditor, redraw) {
  const fact = (name, value) => h(".figure", h("span", t(name)), h("strong", value));
  const element = h("section.card.model", { "data-model": model.name },
    h(".headline", h("h3", model.name), fictionalNotice(model)),
    h("p.note", `${t(`task.${model.task}`)} · ${languageName(model.language)} · ${t("version")} `, h("code", model.version)),
    h(".figures.small",
      fact("trained_on", number(model.counts.documents ?? model.counts.cases)),
      fact(model.task === "judgment" ? "charges" : "subjects", number((model.labels.subjects ?? model.labels.charges).length)),
      "macro_f1" in model.validation && fact("validated", `${number(model.validation.micro_f1, 1)} / ${number(model.validation.macro_f1, 1)}`)),
    model.task === "subjects" && !("macro_f1" in model.validation) && h("p.warning", t("unvalidated")));
  if (model.review && session.roles.includes("review")) element.append(await reviewSection(model, withEditor, redraw));
  return element;
}

async function reviewSection(model, withEditor, redraw) {
  const path = (...parts) => apiPath("review", model.name, ...parts);
  const { status, progress, candidate, predecessor, history, job } = await request(path("overview"));
  const running = job?.state === "running";
  const act = (kind, verb, body) =>
    button(kind, t(verb), withEditor(() => request(path(verb), { editor: editor(), ...body }).then(redraw)), { disabled: running, "data-act": verb });
  const save = (name, suffix) =>
    button("link", t(`export.${name}`), withFeedback(() => download(path(`${name}.${suffix}`), `${model.name}.${name}.${suffix}`)));
  const element = h(".loop",
    h("p", t("review.summary", status)),
    progressSections(progress),
    running && h("p.working", t("training")),
    job?.error && h("p.warning", job.error),
    candidate && candidateCard(candidate),
    h(".actions",
      save("labels", "xlsx"), save("verdicts", "jsonl"),
      predecessor && act("secondary", "rollback"),
      act(candidate ? "secondary" : "primary", "retrain"),
      candidate && act("primary", "promote", { version: candidate.version })),
    history.length > 0 && h("details", h("summary", t("history")),
      table(["", t("version"), t("editor.name"), ""],
        history.toReversed().map((r) => [t(`release.${r.action}`), h("code", r.version), r.editor, dateTime(r.at)]))));
  // Redraw only this card, so that nothing being typed elsewhere is lost.
  const poll = async () => ((await request(path("overview"))).job.state === "running"
    ? pollLater(element, poll)
    : element.closest(".model").replaceWith(await modelCard((await refreshSession()).models.find((m) => m.name === model.name), withEditor, redraw)));
  if (running) pollLater(element, poll);
  return element;
}
