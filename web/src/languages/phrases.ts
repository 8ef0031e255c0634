// The page's words in each language.

import { effect, signal } from "@preact/signals";
import en from "./en.json";
import hu from "./hu.json";
import zh from "./zh.json";

export type Phrase = keyof typeof en;
export type Language = keyof typeof LANGUAGES;

export const LANGUAGES = { en: "English", zh: "中文", hu: "Magyar" };
const PHRASES: Record<Language, Record<Phrase, string>> = { en, zh, hu };

const isLanguage = (code?: string): code is Language => Object.hasOwn(LANGUAGES, code ?? "");
const preferred = [localStorage.getItem("language"), ...navigator.languages];

export const language = signal(preferred.map((tag) => tag?.slice(0, 2)).find(isLanguage) ?? "en");
effect(() => {
  document.documentElement.lang = language.value;
});

export function setLanguage(code: Language) {
  localStorage.setItem("language", code);
  language.value = code;
}

export const number = (value: number, digits?: number) =>
  value.toLocaleString(language.value, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 3,
  });

/** A phrase, with each {name} filled in. Of "one|other" forms, the value `n` picks one. */
export function t(key: Phrase, values: Record<string, unknown> = {}): string {
  const forms = PHRASES[language.value][key].split("|");
  return (forms.at(values.n === 1 ? 0 : -1) ?? "").replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : String(value);
  });
}

/** The phrase for a name or code from the service, or `otherwise` if there is none. */
export const translated = (key: string, otherwise: string, values?: Record<string, unknown>) =>
  Object.hasOwn(en, key) ? t(key as Phrase, values) : otherwise;
