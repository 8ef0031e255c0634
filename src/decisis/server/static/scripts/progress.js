// What the editors' verdicts have gained, and the subjects that need attention.

import { h, meter, table } from "./dom.js";
import { number, t } from "./i18n.js";

const f1 = (value) => h(".headline", meter(value / 100), number(value, 0));

export const progressSections = ({ curve, attention }) => [
  curve.length > 0 && h("details.curve", { open: true }, h("summary", t("curve")),
    h("p.note", t("curve.help", { n: curve.at(-1).audited })),
    table([t("curve.verdicts"), t("micro"), t("macro")], curve.map((point) => [number(point.verdicts), f1(point.micro_f1), f1(point.macro_f1)]))),
  attention.length > 0 && h("details.attention", h("summary", t("attention")),
    table(["", t("attention.confirmed"), t("attention.missed"), t("attention.rejected")], attention.map((subject) => [
      [subject.label, h("p.note", t(`remedy.${subject.problem}`))], ...[subject.confirmed, subject.missed, subject.rejected].map((n) => number(n))]))),
];
