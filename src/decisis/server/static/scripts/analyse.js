// The Analyse view: a form for a text or files, and the model's results.

import { button, empty, field, fill, h, select, dropTarget } from "./dom.js";
import { judgmentResults, judgmentMarks } from "./judgment.js";
import { referenceCard, referenceMarks, similarCard } from "./related.js";
import { apiPath, request, withFeedback, pickByName, session, upload } from "./api.js";
import { evidenceMarks, fictionalNotice, documentView } from "./highlighting.js";
import { subjectResults } from "./subjects.js";
import { chargeInput } from "./what_if.js";
import { languageName, t, dateTime } from "./i18n.js";

// Kept in memory while the user visits other views, and never written to browser storage.
const state = { model: null, text: "", documents: [], chosen: 0, result: null };

export async function analyse(view, query) {
  if (query.has("model")) {
    Object.assign(state, { model: query.get("model"), result: null });
    history.replaceState(null, "", "#analyse");
  }
  const model = pickByName(session.models, state.model);
  if (!model) return fill(view, empty(t("no_models"), h("a", { href: "#models" }, t("train.title"))));
  (state.result ? findings : form)(view, model);
}

function form(view, model) {
  const run = async (documents) => {
    Object.assign(state, { documents, chosen: 0, model: model.name });
    await runAnalysis(view, model);
  };
  const runText = withFeedback(() => (state.text.trim() ? run([{ text: state.text }]) : area.focus()));
  const runFiles = withFeedback(async (files) => {
    const read = await Promise.all(files.map((file) => upload("v1/read", "file", [file])));
    await run(read.flatMap((reply) => reply.documents));
  });
  const runCharge = withFeedback((charge) => charge && run([{ text: "", given: { charges: [charge] } }]));
  const area = h("textarea", {
    placeholder: t(`paste.${model.task}`),
    "aria-label": t(`paste.${model.task}`),
    spellcheck: "false", // some browsers check spelling on their maker's servers
    oninput: () => (state.text = area.value),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && runText(),
  }, state.text);
  const picker = h("input", {
    type: "file", hidden: true, multiple: true, accept: session.suffixes.join(),
    onchange: () => (runFiles([...picker.files]), (picker.value = "")),
  });
  const choice = (m) => button("choice",
    [h("strong", t(m.method === "law" ? "task.law" : `task.${m.task}`)), h("span", `${languageName(m.language)} · ${m.name}`)],
    () => ((state.model = m.name), form(view, m)),
    { "aria-pressed": String(m === model), "data-model": m.name });

  fill(view, h(".intake",
    h("h1", t(`question.${model.task}`)),
    h("p.lead", t(model.method === "law" ? "promise.law" : `promise.${model.task}`)),
    session.models.length > 1 && h(".choices", session.models.map(choice)),
    dropTarget(h(".card.paste", area, h(".actions",
      button("secondary", t("choose_file"), () => picker.click()), picker,
      model.example && button("link", t("example"), () => ((state.text = model.example), runText()), { id: "example" }),
      button("primary", t("analyse"), runText, { id: "run" }))), runFiles),
    model.overrides && h(".from-charge", field(t("from_charge"), chargeInput(model, "", t("from_charge.hint"), runCharge))),
    fictionalNotice(model),
    model.notice && session.workspace && h("p.note", h("a", { href: "#models" }, t("train.invite")))));
}

async function runAnalysis(view, model) {
  const { text, area, given, error } = state.documents[state.chosen] ?? { error: t("no_documents") };
  if (error && state.documents.length < 2) throw new Error(error);
  const isJudgment = model.task === "judgment";
  const explain = !isJudgment || model.overrides != null; // the paper's judgment models take no option
  const index = session.indexes.find((i) => i.name === model.index);
  const precedents = index && model.overrides ? 5 : undefined;
  const predict = (options) =>
    request(apiPath("models", model.name, "predict"), { text, area, options: { explain, precedents, ...given, ...options } });
  const [answer, extracted, similar] = error ? [] : await Promise.all([
    predict({}),
    request("v1/extract", { text, language: model.language }),
    index && !isJudgment && request(apiPath("indexes", index.name, "similar"), { text, top: 5, model: model.name }),
  ]);
  state.result = { text, given, error, answer, extracted, similar, index, predict, at: Date.now(), scenarios: [] };
  findings(view, model);
  scrollTo(0, 0);
}

function findings(view, model) {
  const { error, answer, at } = state.result;
  const names = state.documents.map((item, place) => [String(place), item.id]);
  const chooseDocument = withFeedback((place) => ((state.chosen = Number(place)), runAnalysis(view, model)));
  fill(view,
    h(".bar",
      h(".titles", h("h1", t(`task.${model.task}`)),
        answer && h("p.note", t("answered_by", { ...answer.model, time: dateTime(at) }))),
      fictionalNotice(model),
      names.length > 1 && select(names, String(state.chosen), chooseDocument, { "aria-label": t("document") }),
      button("secondary", t("print"), () => print()),
      button("primary", t("another"), () => ((state.result = null), form(view, model)), { id: "another" })),
    error ? h("p.warning", error) : columns(state.documents[state.chosen].id, model));
}

function columns(name, model) {
  const { text, answer, extracted: { references }, similar, index } = state.result;
  const page = (marks) => documentView(name, text, [...marks, ...referenceMarks(references, model.language)], model.language);
  const related = [
    referenceCard(references, model.language, index),
    similar && similarCard(similar.similar, index),
  ];
  if (model.task === "subjects")
    return h(".columns", page(evidenceMarks(answer.labels)), h(".findings", subjectResults(answer, model), related));
  // The facts are short, so the what-if controls fit under them, beside the sentence that they change.
  const { findings, controls } = judgmentResults(state.result, model);
  return h(".columns.case", h(".stack", text && page(judgmentMarks(answer)), controls, related), findings);
}
