// The document under review, beside the question about it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Api, Model } from "../api/types";
import { Alert } from "../components/feedback";
import { LabelPicker } from "../components/LabelPicker";
import { evidenceMarks } from "../components/marks";
import { Sheet } from "../components/Sheet";
import { dateTime, joined } from "../languages/formats";
import { t, translated } from "../languages/phrases";
import { Acts } from "./Acts";
import type { Card, Desk } from "./desk";
import { NUMBERED, Proposals } from "./Proposals";
import { proposalsOf, tick } from "./ticks";

/** `label` is set if the editor reviews only that one. */
type Props = { desk: Desk; card: Card; model: Model; label?: string };
type QuestionProps = Props & { proposals: Api["Proposal"][] };

export function Document(props: Props) {
  const { desk, card, model } = props;
  // After an undo, the question is the one that was asked before.
  const label = (card.reason === "undone" || props.label ? card.label : null) ?? undefined;
  const proposals = proposalsOf(model.name, card).filter((each) => !label || each.label === label);
  const question = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.matches("select"))
      question.current?.focus({ preventScroll: true });
  }, []);
  const Question = label ? OneLabel : AllLabels;
  return (
    <div class="columns desk" data-key={card.key}>
      <div class="findings">
        <section class="card" ref={question} tabIndex={-1} aria-labelledby="question">
          <h2 id="question">{t(label ? "applies" : "which")}</h2>
          <p class="why">{why(card)}</p>
          {desk.notice && <p class="warning">{desk.notice}</p>}
          <Question {...props} label={label} proposals={proposals} />
        </section>
      </div>
      <Sheet
        name={card.id}
        text={card.text}
        marks={evidenceMarks(proposals)}
        lang={model.language}
      />
    </div>
  );
}

function why({ reason, label, proposals, decided }: Card) {
  if (reason === "settled" && decided)
    return t("why.settled", { editor: decided.editor, time: dateTime(decided.at ?? 0) });
  const lacking = reason === "doubted" && !proposals.find((each) => each.label === label)?.source;
  return translated(`why.${lacking ? "lacking" : reason}`, "", { label });
}

function OneLabel({ desk, model, label = "", proposals }: QuestionProps) {
  const answer = (applies: boolean) => () => desk.decide({ label, applies });
  return (
    <>
      <Proposals proposals={proposals} lang={model.language} />
      <Acts
        desk={desk}
        acts={{ yes: answer(true), no: answer(false), skip: () => desk.skip(label) }}
      />
    </>
  );
}

function AllLabels({ desk, card, model, proposals }: QuestionProps) {
  const [typed, setTyped] = useState({ text: "", blocks: false });
  const onTick = (label: string, ticked: boolean) => tick(model.name, card, label, ticked);
  const toPicker = () => document.getElementById("add-label")?.focus();
  const accept = () => {
    // A shortcut can come before the redraw that follows a tick.
    const ticks = proposalsOf(model.name, card).map(({ label, ticked }) => [label, ticked]);
    if (!typed.text.trim()) return desk.decide({ labels: Object.fromEntries(ticks) });
    setTyped({ ...typed, blocks: true });
    toPicker();
  };
  const digits = proposals
    .slice(0, NUMBERED)
    .map(({ label, ticked }, place) => [place + 1, () => onTick(label, !ticked)]);
  const ticked = proposals.flatMap(({ label, ticked }) => (ticked ? label : []));
  return (
    <>
      <Proposals proposals={proposals} lang={model.language} onTick={onTick} />
      <Acts
        desk={desk}
        acts={{ accept, skip: () => desk.skip() }}
        shortcuts={{ ...Object.fromEntries(digits), a: toPicker }}
      >
        <LabelPicker
          id="add-label"
          prompt={`${t("add_label")} (A)`}
          typed={typed.text}
          allowsNew
          labels={desk.item?.labels ?? []}
          onType={(text) => setTyped({ text, blocks: false })}
          onPick={(label) => onTick(label, true)}
        />
        {typed.blocks && <Alert>{t("label_not_picked", { label: typed.text.trim() })}</Alert>}
        <p id="ticked" aria-live="polite">
          <span class="note">{t("ticked")} </span>
          {joined(ticked) || t("ticked.none")}
        </p>
      </Acts>
    </>
  );
}
