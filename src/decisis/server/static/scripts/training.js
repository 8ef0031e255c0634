// Training a model from uploaded files, for someone who does not program.

import { button, card, field, fill, h, select, dropTarget } from "./dom.js";
import { request, withFeedback, session, pollLater, upload } from "./api.js";
import { t } from "./i18n.js";

// For each setting, the phrase of advice and the label of the control that it names.
const ADVICE = {
  text_column: ["advice.column", "train.text_column"],
  labels_column: ["advice.column", "train.labels_column"],
  labels: ["advice.choose_sheet", "train.choose_sheet"],
  skip_bad: ["advice.skip_bad", "train.skip_bad"],
  encoding: ["advice.skip_bad", "train.skip_bad"], // the form cannot set an encoding
};

function advice({ code, setting }) {
  const sentences = [ADVICE[setting], code === "no-labels" && ["advice.no_labels", "train.choose_sheet"]];
  return sentences.filter(Boolean).map(([phrase, control]) => t(phrase, { control: t(control), more: t("train.more") })).join(" ");
}

const unusedDocuments = ({ used, unused }) => h("details", { id: "unused" },
  h("summary", t("train.used", { used, total: used + unused.length })),
  h("ul", unused.map(({ origin, code }) => h("li", `${origin}: ${t(`unused.${code}`)}`))));

export async function trainingCard(whenDone) {
  let files = [];
  const input = (name, attributes) => h("input", { name, ...attributes });
  const choose = (chosen) => {
    files = chosen;
    fill(chosenFiles, files.map((file) => file.name).join(", "));
  };
  const picker = h("input", { type: "file", hidden: true, multiple: true, accept: session.suffixes.join(), onchange: () => choose([...picker.files]) });
  const chosenFiles = h("p.note", t("train.drop"));
  const labelSheet = input("labels", { type: "file", hidden: true, accept: ".xlsx,.csv,.tsv", onchange: () => fill(sheetName, labelSheet.files[0]?.name) });
  const sheetName = h("span.note", t("train.sheet"));
  const vocabulary = input("taxonomy", { type: "file", hidden: true, accept: ".ttl,.rdf,.xml,.xlsx,.csv,.tsv,.txt,.yaml", onchange: () => fill(vocabularyName, vocabulary.files[0]?.name) });
  const vocabularyName = h("span.note", t("train.vocabulary"));
  const vocabularyRow = h(".check", button("secondary", t("train.choose_vocabulary"), () => vocabulary.click()), vocabulary, vocabularyName);
  const needs = h("p.note", t("train.needs.subjects")), state = h(".state");
  const start = h("button.primary", { id: "train" }, t("train.start"));

  const show = (job) => {
    start.disabled = job?.state === "running";
    fill(state,
      job?.state === "running" && h("p.working", t("training")),
      job?.state === "failed" && h("p.warning", job.error, " ", advice(job)),
      job?.skipped > 0 && h("p.warning", t("train.skipped", { n: job.skipped })),
      job?.unused?.length > 0 && unusedDocuments(job),
      job?.state === "done" && h("p.done", t("train.done", job), " ",
        h("a", { href: `#analyse?${new URLSearchParams({ model: job.model })}` }, t("train.use"))));
    if (start.disabled) pollLater(state, async () => {
      const { job: now } = await request("v1/training");
      await (now?.state === "done" ? whenDone() : show(now));
    });
  };
  const submit = withFeedback(async () => {
    if (!files.length) throw new Error(t("train.no_files"));
    show((await upload("v1/training", "files", files, Object.fromEntries(new FormData(form)))).job);
  });

  const form = h("form.stack", { onsubmit: (event) => (event.preventDefault(), submit()) },
    h(".fields",
      field(t("train.task"), select(["subjects", "judgment"].map((task) => [task, t(`task.${task}`)]), "subjects",
        (task) => {
          fill(needs, t(`train.needs.${task}`));
          vocabularyRow.hidden = vocabulary.disabled = task !== "subjects";
        }, { name: "task" })),
      field(t("train.name"), input("name", { required: true, maxlength: 60, autocomplete: "off" }))),
    needs,
    dropTarget(h(".dropzone", button("secondary", t("choose_files"), () => picker.click()), picker, chosenFiles), choose),
    h(".check", button("secondary", t("train.choose_sheet"), () => labelSheet.click()), labelSheet, sheetName),
    vocabularyRow,
    h("details", h("summary", t("train.more")), h(".stack",
      h(".fields",
        field(t("train.text_column"), input("text_column", { placeholder: "text" })),
        field(t("train.labels_column"), input("labels_column", { placeholder: "labels" }))),
      h("label.check", input("skip_bad", { type: "checkbox" }), t("train.skip_bad")))),
    state,
    h(".actions", start));
  show((await request("v1/training")).job);
  return h(".training", card(t("train.title"), h("p", t("train.help")), form));
}
