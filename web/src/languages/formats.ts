// Shares, times and lists, as each language writes them.

import { language, t } from "./phrases";

/** Capped at 99%, since no prediction is certain. */
export const chance = (share: number) => `${Math.min(99, Math.round(100 * share))}%`;

export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const dateTime = (time: string | number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

export const languageName = (code: string) =>
  (/^[a-z]{2}$/.test(code) &&
    new Intl.DisplayNames(language.value, { type: "language" }).of(code)) ||
  code;

export function duration(months: number) {
  const [years, rest] = [Math.floor(months / 12), months % 12];
  const parts = [years && t("years", { n: years }), (rest || !years) && t("months", { n: rest })];
  return joined(parts, language.value === "zh" ? "" : " ");
}

/** The parts that are not empty. */
export const joined = (parts: unknown[], separator = " · ") =>
  parts.filter(Boolean).join(separator);

/** For matching what the user types, whatever its case and accents. */
export const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export const hasWords = (text: string, typed: string) =>
  plain(typed)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));
