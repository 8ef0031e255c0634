// Cutting a text into pieces at the edges of its highlighted spans.

import type { Api } from "../api/types";

/** Offsets count code points, as the service's do. Evidence has a `hue` and a `weight`. */
export type Mark = {
  start: number;
  end: number;
  kind: "evidence" | "reference" | "fact" | "matched";
  title?: string;
  hue?: string;
  weight?: number;
};
export type Piece = { start: number; text: string; marks: Mark[] };

const HUES = 6;

export const hue = (place: number) => `hue${place % HUES}`;

export function pieces(text: string, marks: Mark[]): Piece[] {
  const characters = /[\ud800-\udfff]/.test(text) ? Array.from(text) : undefined;
  const { length } = characters ?? text;
  const within = marks.filter((mark) => mark.end <= length).sort((a, b) => a.start - b.start);
  const edges = new Set([0, length, ...within.flatMap((mark) => [mark.start, mark.end])]);
  const starting = Map.groupBy(within, (mark) => mark.start);
  let open: Mark[] = [];
  return [...edges]
    .sort((a, b) => a - b)
    .map((start, place, all) => {
      const end = all[place + 1];
      open = [...open, ...(starting.get(start) ?? [])].filter((mark) => mark.end > start);
      const piece = characters?.slice(start, end).join("") ?? text.slice(start, end);
      return { start, text: piece, marks: open };
    })
    .slice(0, -1);
}

export const evidenceMarks = (labels: Pick<Api["Scored"], "label" | "evidence">[]): Mark[] =>
  labels.flatMap(({ label, evidence }, place) =>
    (evidence ?? []).map(({ start, end, weight }) => {
      return { start, end, weight, kind: "evidence", hue: hue(place), title: label };
    }),
  );
