// The ticks that an editor has changed and not yet sent. They outlast a reload.

import type { Api } from "../api/types";
import { storedByKey } from "../state/stored";

type Card = Api["ReviewItem"];

const changed = storedByKey<[string, boolean][]>("ticks");
const keyOf = (model: string, card: Card) => `${model}/${card.key}`;

/** The card's proposals as the editor has ticked them, then the labels that they added. */
export function proposalsOf(model: string, card: Card): Api["Proposal"][] {
  const ticks = new Map(changed.get(keyOf(model, card)));
  const added = [...ticks.keys()]
    .filter((label) => !card.proposals.some((proposal) => proposal.label === label))
    .map((label) => ({ label, ticked: true, score: null, source: null, evidence: [] }));
  return [...card.proposals, ...added].map((each) => {
    return { ...each, ticked: ticks.get(each.label) ?? each.ticked };
  });
}

export function tick(model: string, card: Card, label: string, ticked: boolean) {
  const key = keyOf(model, card);
  changed.set(key, [...new Map(changed.get(key)).set(label, ticked)]);
}

export const forgetTicks = (model: string, card: Card) =>
  changed.set(keyOf(model, card), undefined);
