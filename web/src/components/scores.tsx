// Scores, and how far one figure lies from another.

import { chance } from "../languages/formats";
import { t } from "../languages/phrases";

export const Meter = ({ share }: { share: number }) => (
  <span class="meter" style={{ "--share": share }} />
);

export const Score = ({ score }: { score: number }) => (
  <>
    <Meter share={score} />
    <span class="score">{chance(score)}</span>
  </>
);

export const RunnersUp = ({ others }: { others?: { label: string; score: number }[] }) =>
  others?.length ? (
    <p class="note">
      {t("less_likely")} {others.map(({ label, score }) => `${label} ${chance(score)}`).join(" · ")}
    </p>
  ) : null;

type ShiftProps = { by: number; better: "more" | "less"; format: (size: number) => string };

export const Shift = ({ by, better, format }: ShiftProps) => (
  <span class={`shift ${(by > 0 ? "more" : "less") === better ? "better" : "worse"}`}>
    {by > 0 ? "+" : "−"}
    {format(Math.abs(by))}
  </span>
);
