// The Review view, where an editor gives verdicts. Every action has a keyboard shortcut.

import { button, card, empty, field, fill, h, meter, select } from "./dom.js";
import { labelPicker } from "./label_picker.js";
import { apiPath, request, withFeedback, pickByName, session } from "./api.js";
import { evidenceMarks, fictionalNotice, hue, quotes, documentView } from "./highlighting.js";
import { percent, t } from "./i18n.js";

export const editor = () => session.name ?? localStorage.getItem("editor");

/** Without tokens the service cannot know the editor, so ask for a name and remember it. */
export function askName(view, then) {
  const name = h("input", { id: "editor", required: true, maxlength: 100, pattern: ".*\\S.*", autocomplete: "name" });
  const onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem("editor", name.value.trim());
    withFeedback(then)();
  };
  fill(view, empty(t("editor.who"), h("p", t("editor.why")),
    h("form.inline", { onsubmit }, field(t("editor.name"), name), h("button.primary", t("begin")))));
  name.focus();
}

let onKey = () => {};
addEventListener("keydown", (event) => onKey(event));

export async function review(view, query) {
  const reviewed = session.models.filter((m) => m.review);
  const model = pickByName(reviewed, query.get("model"));
  if (!model) return fill(view, empty(t("review.none"), h("p", t("review.how")),
    h("pre", "decisis review queue MODEL archive/\ndecisis serve MODEL --review review.sqlite")));
  if (!editor()) return askName(view, () => review(view, query));

  let label = query.get("label"), current, progress, undoId, busy = false, keys = {};
  const call = (verb, body) => request(apiPath("review", model.name, verb), { editor: editor(), ...body });
  const go = (values) => (location.hash = `#review?${new URLSearchParams(values)}`);

  // One action at a time: a key pressed twice must not decide a document that nobody has seen.
  const exclusively = withFeedback(async (work) => {
    if (busy) return;
    busy = true;
    try {
      await work();
    } finally {
      busy = false;
    }
  });
  const advance = async () => show(await call("next", { label }));
  const record = (verb, body) => exclusively(async () => {
    const refusal = await call(verb, { key: current.key, uid: current.uid, ...body }).then(() => null, (error) => {
      if (![404, 409].includes(error.status)) throw error; // the card stays, to be sent again
      return error;
    });
    const { id } = current;
    await advance();
    if (refusal?.status === 409) throw new Error(t("conflict", { id })); // a withdrawn document needs no verdict
  });
  const undo = () => exclusively(async () => {
    const undone = await call("undo", { uid: undoId });
    if (!undone.card) throw new Error(t("nothing_to_undo"));
    show(undone);
  });

  function show(next) {
    ({ card: current, status: progress } = next);
    undoId = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    draw(next.labels);
    scrollTo(0, 0);
  }

  function draw(labels) {
    // After an undo, ask as before: about one label, or about the whole document.
    const question = current?.reason === "undone" ? current.label : label && current?.label;
    const proposals = current?.proposals.filter((p) => !question || p.label === question);
    const lacking = current?.reason === "doubted" && !proposals.find((p) => p.label === current.label)?.source;
    const toggle = (proposal) => ((proposal.ticked = !proposal.ticked), draw(labels));
    const adder = labelPicker(labels, (name) => {
      const present = current.proposals.find((p) => p.label === name);
      if (present) present.ticked = true;
      else current.proposals.push({ label: name, ticked: true, source: "editor", evidence: [] });
      draw(labels);
    });
    const answer = (applies) => () => record("answer", { label: question, applies });
    const actions = !current ? { u: ["undo", undo] } : {
      ...(question
        ? { y: ["yes", answer(true)], n: ["no", answer(false)] }
        : { enter: ["accept", () => record("settle", { labels: Object.fromEntries(proposals.map((p) => [p.label, p.ticked])) })] }),
      s: ["skip", () => record("skip", { label: question })],
      u: ["undo", undo],
    };
    keys = Object.fromEntries(Object.entries(actions).map(([key, [, action]]) => [key, action]));
    if (current && !question) {
      proposals.slice(0, 9).forEach((proposal, place) => (keys[place + 1] = () => toggle(proposal)));
      keys.a = () => adder.querySelector("input").focus();
    }
    const buttons = h(".actions.acts", Object.entries(actions).map(([key, [name, action]]) =>
      button(["enter", "y", "n"].includes(key) ? "primary" : "secondary",
        [t(name), h("kbd", key === "enter" ? "↵" : key.toUpperCase())], action, { id: name })));

    fill(view,
      h(".bar",
        h(".titles", h("h1", t("nav.review")), h("p.note", { id: "progress" }, t("progress", progress), " · ", editorName(view, query))),
        fictionalNotice(model),
        reviewed.length > 1 && select(reviewed.map((m) => [m.name, m.name]), model.name, (name) => go({ model: name }), { "aria-label": t("model") }),
        select([["", t("whole_documents")], ...labels.map((name) => [name, t("down", { label: name })])], label ?? "",
          (name) => go({ model: model.name, ...(name && { label: name }) }), { id: "mode", "aria-label": t("mode") })),
      !current ? empty(t("queue_empty"), h("p", h("a", { href: "#models" }, t("queue_empty.next"))), buttons) : h(".columns.desk",
        h(".findings", card(question ? t("applies") : t("which"),
          h("p.why", t(`why.${lacking ? "lacking" : current.reason}`, { label: current.label })),
          proposals.map((proposal, place) => row(proposal, place, !question && toggle, model.language)),
          !question && adder, buttons)),
        documentView(current.id, current.text, evidenceMarks(proposals), model.language)));
  }

  onKey = (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), select");
    const activating = event.key === "Enter" && event.target.matches(".acts button, .link, a");
    if (!view.isConnected || typing || activating || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = keys[event.key.toLowerCase()] ?? keys[event.code.replace("Digit", "")];
    if (!action) return;
    event.preventDefault();
    if (!busy && !event.repeat) action();
  };
  await advance();
}

const editorName = (view, query) => session.name ??
  button("link", editor(), () => (localStorage.removeItem("editor"), review(view, query)), { title: t("editor.change") });

function row(proposal, place, toggle, lang) {
  const { label, ticked, score, source, evidence } = proposal;
  return h(`.finding.${hue(place)}.${toggle && !ticked ? "unticked" : ""}`,
    h("label.headline",
      toggle && [h("kbd", place < 9 ? String(place + 1) : " "), h("input", { type: "checkbox", checked: ticked, onchange: () => toggle(proposal) })],
      h("h3", label),
      source && h("span.tag", t(`source.${source}`)),
      score != null && [meter(score), h("span.score", percent(score))]),
    quotes(evidence, !toggle ? 4 : ticked ? 2 : 1, lang));
}
