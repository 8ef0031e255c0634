// What the editors' verdicts have gained, and the subjects that need attention.

import type { Api, Model } from "../api/types";
import { Details } from "../components/layout";
import { Meter } from "../components/scores";
import { Table } from "../components/tables";
import { number, t } from "../languages/phrases";
import { link } from "../state/address";

const f1 = (value: number) => (
  <div class="headline">
    <Meter share={value / 100} />
    {number(value, 0)}
  </div>
);

export const Curve = ({ curve }: Pick<Api["Progress"], "curve">) =>
  curve.length ? (
    <details class="curve" open>
      <summary>{t("curve")}</summary>
      <p class="note">{t("curve.help", { n: curve.at(-1)?.audited })}</p>
      <Table
        label={t("curve")}
        head={[t("curve.verdicts"), t("micro"), t("macro")]}
        rows={curve.map((point) => [
          number(point.verdicts),
          f1(point.micro_f1),
          f1(point.macro_f1),
        ])}
      />
    </details>
  ) : null;

export const Attention = ({
  model,
  attention,
}: Pick<Api["Progress"], "attention"> & { model: Model }) =>
  attention.length ? (
    <Details title={t("attention")}>
      <Table
        label={t("attention")}
        head={["", t("attention.confirmed"), t("attention.missed"), t("attention.rejected")]}
        rows={attention.map(({ label, problem, confirmed, missed, rejected }) => [
          <>
            <a href={link("subjects", { model: model.name, find: label })}>{label}</a>
            <p class="note">{t(`remedy.${problem}`)}</p>
          </>,
          ...[confirmed, missed, rejected].map((n) => number(n ?? 0)),
        ])}
      />
    </Details>
  ) : null;
