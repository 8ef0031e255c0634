// What one tab is reviewing: its document, and the actions that lead to the next.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { api, asFailure, call, named, refusal, retrying } from "../api/client";
import type { Api } from "../api/types";
import { t } from "../languages/phrases";
import { type Task, useActions } from "../state/actions";
import { amend, query } from "../state/address";
import { withdrawals } from "../state/session";
import { randomId, storedByKey } from "../state/stored";
import { forgetTicks } from "./ticks";

export type Card = Api["ReviewItem"];
type Verdict = { labels: Record<string, boolean> } | { label: string; applies: boolean };
export type Desk = ReturnType<typeof useDesk>;
type Place = { model: string; editor: string; label?: string; document?: string };

/** A press so soon after a document has appeared was meant for the one before it. */
const UNSEEN_MS = 500;
const MOST_UNDONE = 50;

/** By model and editor: the key of the document that this tab holds, and its own entries' uids. */
const held = storedByKey<{ key: string; label?: string }>("held");
const recorded = storedByKey<string[]>("recorded");

export function useDesk({ model, editor, label, document }: Place) {
  const state = useSignal<{ item?: Api["NextItem"]; notice?: string; refused?: Verdict }>({});
  const actions = useActions();
  const shownAt = useRef(0);
  const [params, owner] = [named(model), JSON.stringify([model, editor])];
  const holding = () => ({ editor, label, release: [held.get(owner)?.key ?? []].flat() });

  function show(item: Api["NextItem"], notice?: string) {
    held.set(owner, item.card ? { key: item.card.key, label } : undefined);
    shownAt.current = performance.now();
    state.value = { item, notice };
  }

  const open = (wanted: string) =>
    call(api.POST("/v1/review/{name}/open", { params, body: { ...holding(), document: wanted } }));
  const next = () => call(api.POST("/v1/review/{name}/next", { params, body: holding() }));

  /** Leaves the document that the address names, if it names one. */
  async function advance(isShown: () => boolean, notice?: string) {
    const item = await retrying(next, isShown);
    if (!isShown()) return;
    show(item, notice);
    if (query.peek().document) amend({ document: null });
  }

  /** After a reload it returns to the tab's document, unless that has been settled meanwhile. */
  async function begin(isShown: () => boolean) {
    const own = held.get(owner);
    const wanted = document ?? (own?.label === label ? own?.key : undefined);
    if (!wanted) return advance(isShown);
    try {
      const item = await retrying(() => open(wanted), isShown);
      if (!isShown()) return;
      if (document || item.card?.reason !== "settled") return show(item);
    } catch (error) {
      if (document || asFailure(error).isTemporary) throw error;
    }
    await advance(isShown);
  }

  const leaveIfWithdrawn = (card: Card, isShown: () => boolean) =>
    open(card.key).catch(async (error) => {
      if (asFailure(error).explanation?.code !== "withdrawn") return;
      forgetTicks(model, card);
      await advance(isShown, t("review.withdrawn", { id: card.id }));
    });

  /** Runs a task on the shown card, once the editor can have seen it. */
  const onCard = (task: (card: Card) => Task) => {
    const card = state.peek().item?.card;
    if (card && performance.now() - shownAt.current > UNSEEN_MS) void actions.run(task(card));
  };

  const record =
    (card: Card, send: () => Promise<Api["Entry"]>, verdict?: Verdict): Task =>
    async (isShown) => {
      let notice: string | undefined;
      try {
        const { uid = "" } = await retrying(send, isShown);
        const others = (recorded.get(owner) ?? []).filter((each) => each !== uid);
        recorded.set(owner, [...others, uid].slice(-MOST_UNDONE));
      } catch (error) {
        const code = asFailure(error).explanation?.code;
        if (code === "conflict") state.value = { ...state.peek(), refused: verdict };
        if (code !== "withdrawn") throw error;
        notice = t("review.withdrawn", { id: card.id });
      }
      forgetTicks(model, card);
      held.set(owner, undefined);
      await advance(isShown, notice);
    };

  const decide = (verdict: Verdict, overrule = false) =>
    onCard((card) => {
      const common = { editor, key: card.key, uid: card.uid, follows: card.follows, overrule };
      const send = () =>
        "labels" in verdict
          ? api.POST("/v1/review/{name}/settle", { params, body: { ...common, ...verdict } })
          : api.POST("/v1/review/{name}/answer", { params, body: { ...common, ...verdict } });
      return record(card, () => call(send()), verdict);
    });

  const skip = (question?: string) =>
    onCard((card) => {
      const body = { editor, label: question, key: card.key, uid: card.uid };
      return record(card, () => call(api.POST("/v1/review/{name}/skip", { params, body })));
    });

  /** Only what was decided in this tab. */
  const undo = () =>
    actions.run(async (isShown) => {
      const entries = recorded.get(owner) ?? [];
      const [entry, uid] = [entries.at(-1), randomId()];
      if (!entry) throw refusal(t("nothing_to_undo"));
      const body = { editor, release: holding().release, entry, uid };
      const send = () => call(api.POST("/v1/review/{name}/undo", { params, body }));
      const item = await retrying(send, isShown);
      recorded.set(owner, entries.slice(0, -1));
      if (!item.card) throw refusal(t("nothing_to_undo"));
      show(item);
    });

  // `document` alone may go from the address without a new beginning: `advance` removes it.
  const begun = useRef<string | null | undefined>(null);
  useEffect(() => {
    if (actions.busy || begun.current === document) return;
    const isFirst = begun.current === null;
    begun.current = document;
    if (isFirst || document) void actions.run(begin);
  });

  const checkedAt = useRef(withdrawals.peek());
  const stamp = withdrawals.value;
  useEffect(() => {
    const card = state.peek().item?.card;
    if (actions.busy || checkedAt.current === stamp) return;
    checkedAt.current = stamp;
    if (card) void actions.run((isShown) => leaveIfWithdrawn(card, isShown));
  });

  return { ...state.value, ...actions, decide, skip, undo, moveOn: () => actions.run(advance) };
}
