// A work is what the user gave to be analysed in one go: a pasted text, or some files.
// The address has only its id. The texts stay in the tab.

import type { Api } from "../api/types";
import { randomId, recall, remember, stored } from "../state/stored";

const MOST_WORKS = 20;
const MOST_STORED_CHARACTERS = 3_000_000; // of the five million that browsers allow a tab

/** One that could not be read has an `error`. */
export type Item = { name: string; area?: string | null; error?: Api["Explanation"] };

/** The part of an answer that a batch's table shows. */
export type Summary = {
  labels: Api["Scored"][];
  language?: string | null;
  refused?: boolean;
} & Partial<
  Pick<Api["Judgment"], "articles" | "term" | "tier" | "probation" | "reason_code" | "defendants">
>;

/** `summaries` are by the model's version, and then by the document's number. */
export type Work = {
  id: string;
  items: Item[];
  summaries: Record<string, Record<number, Summary> | undefined>;
};

const works = stored<Work[]>("works", []);
let texts = new Map(recall<[string, string][]>("texts"));

export const workNamed = (id?: string) => works.value.find((work) => work.id === id);

/** After a reload, the later texts of a very large batch are gone. */
export const textOf = (work: Work, number: number) => texts.get(`${work.id}/${number}`);

export function addWork(documents: (Item & { text?: string })[]): string {
  const id = randomId(4);
  const items = documents.map(({ text: _, ...item }) => item);
  const kept = [{ id, items, summaries: {} }, ...works.peek()].slice(0, MOST_WORKS);
  const added = documents.flatMap(({ text }, n) =>
    text == null ? [] : [[`${id}/${n}`, text] as const],
  );
  const earlier = [...texts].filter(([key]) => kept.some((work) => key.startsWith(work.id)));
  texts = new Map([...added, ...earlier]);
  let size = 0;
  const fits = ([, text]: [string, string]) => {
    size += text.length;
    return size <= MOST_STORED_CHARACTERS;
  };
  remember("texts", [...texts].filter(fits));
  works.value = kept;
  return id;
}

export function addSummaries(id: string, version: string, added: Record<number, Summary>) {
  works.value = works.peek().map((work) => {
    if (work.id !== id) return work;
    const summaries = { ...work.summaries, [version]: { ...work.summaries[version], ...added } };
    return { ...work, summaries };
  });
}
