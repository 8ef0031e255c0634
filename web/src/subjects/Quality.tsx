// How far a subject, or a whole model, can be relied on, in plain words.

import type { Api } from "../api/types";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";

type Props = { quality?: Api["Quality"] | null };

export const Rating = ({ quality }: Props) => (
  <span class={`tag rating ${quality?.rating ?? ""}`}>
    {t(`quality.${quality?.rating ?? "unknown"}`)}
  </span>
);

export function inWords({ found, right }: Api["Quality"], of: "subject" | "model") {
  const shares = { found: Math.round(found), right: Math.round(right) };
  return found ? t(`quality.${of}`, shares) : t("quality.never");
}

export function QualityNote({ quality, of }: Props & { of: "subject" | "model" }) {
  const basis = quality && [
    t(`quality.by_${quality.source}`, { n: quality.documents }),
    quality.rough && t("quality.rough"),
  ];
  return (
    <div class="quality">
      <p>
        <Rating quality={quality} /> {quality ? inWords(quality, of) : t("quality.unmeasured")}
      </p>
      {basis && <p class="note">{joined(basis, " ")}</p>}
    </div>
  );
}
