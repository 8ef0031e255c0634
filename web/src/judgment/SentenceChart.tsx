// Each estimate and its interval, drawn against its tier. Positions are in percent of the width,
// so that the labels keep their size on any screen.

import type { Api, Judgment } from "../api/types";
import { joined } from "../languages/formats";
import { t } from "../languages/phrases";
import { estimate, interval, mitigatedTerm } from "./wording";

type ChartRow = { answer: Judgment; term: Api["TermAnswer"]; name?: string; kind?: string };
type Scale = ReturnType<typeof scaleFor>;
type Outcome = "life" | "death";

const [MARGIN, OUTCOME_WIDTH, TICK_GAP] = [2, 17, 12]; // percent
const [BAND, PLAIN_ROW, NAMED_ROW] = [20, 32, 50]; // pixels
const TICKS = [0, 3, 6, 12, 24, 36, 60, 84, 120, 180, 240, 300];

/** Months on a square-root scale, since short ones would vanish on a linear one; then life and death. */
function scaleFor(rows: ChartRow[]) {
  const tiers = rows.flatMap(({ answer }) => answer.tier ?? []);
  const months = rows.flatMap(({ answer, term }) => {
    return [term.months, ...(term.interval ?? []), mitigatedTerm(answer)?.months ?? 0];
  });
  const hasDeath = tiers.some((tier) => tier.death);
  const hasLife = hasDeath || tiers.some((tier) => tier.life) || months.includes(null);
  const outcomes: Outcome[] = hasDeath ? ["life", "death"] : hasLife ? ["life"] : [];
  const finite = [...tiers.map((tier) => tier.most_months), ...months].map((each) => each ?? 0);
  const longest = Math.max(hasLife ? 180 : 6, ...finite);
  const end = 100 - OUTCOME_WIDTH * outcomes.length;
  return {
    outcomes,
    longest,
    x: (value: number) => MARGIN + (end - 4 * MARGIN) * Math.sqrt(value / longest),
    column: (outcome: Outcome) =>
      end + OUTCOME_WIDTH * (Math.max(0, outcomes.indexOf(outcome)) + 0.5),
  };
}

export function SentenceChart({ rows }: { rows: ChartRow[] }) {
  const scale = scaleFor(rows);
  const height = rows[0]?.name ? NAMED_ROW : PLAIN_ROW;
  const spoken = rows.map(({ name, term }) => joined([name, estimate(term), interval(term)]));
  const has = (test: (answer: Judgment) => unknown) => rows.some(({ answer }) => test(answer));
  return (
    <div class="picture">
      <svg height={height * rows.length + 24} role="img" aria-label={spoken.join("; ")}>
        <Axis scale={scale} y={height * rows.length} />
        {rows.map((row, place) => (
          <Row row={row} scale={scale} y={height * (place + 1) - 18} />
        ))}
      </svg>
      <div class="legend">
        <span class="estimate">{t("estimate")}</span>
        {has((answer) => answer.term?.interval) && <span class="interval">{t("interval")}</span>}
        {has((answer) => answer.tier) && <span class="tier">{t("tier")}</span>}
        {has(mitigatedTerm) && <span class="mitigated">{t("mitigated")}</span>}
      </div>
    </div>
  );
}

function Row({
  row,
  scale: { x, column, outcomes },
  y,
}: {
  row: ChartRow;
  scale: Scale;
  y: number;
}) {
  const { answer, term, name, kind = "written" } = row;
  const [{ tier }, lower] = [answer, mitigatedTerm(answer)];
  const at = (months: number | null, life?: number | null) =>
    months == null ? column(life === 0 ? "death" : "life") : x(months);
  const bar = (name: string, from: number, to: number) => (
    <rect
      class={name}
      x={`${from}%`}
      width={`${Math.max(0.5, to - from)}%`}
      y={y - BAND / 2}
      height={BAND}
      rx={3}
    />
  );
  const half = OUTCOME_WIDTH / 2 - 0.5;
  return (
    <g class={kind}>
      <text class="name" x={`${MARGIN}%`} y={y - 18}>
        {name}
      </text>
      {!!tier?.most_months && bar("tier", x(tier.least_months ?? 0), x(tier.most_months))}
      {outcomes.map(
        (each) => tier?.[each] && bar("tier", column(each) - half, column(each) + half),
      )}
      {term.interval &&
        bar("interval", x(term.interval[0] ?? 0), at(term.interval[1] ?? null, term.life))}
      {lower && <circle class="mitigated" cx={`${at(lower.months)}%`} cy={y} r={4} />}
      <rect
        class="point"
        x={`${at(term.months, term.life)}%`}
        y={y - BAND / 2 - 4}
        width={3}
        height={BAND + 8}
      />
    </g>
  );
}

function Axis({ scale: { x, column, outcomes, longest }, y }: { scale: Scale; y: number }) {
  const tick = (at: number, label: string) => (
    <>
      <line x1={`${at}%`} x2={`${at}%`} y1={y - 2} y2={y + 4} />
      <text class="tick" x={`${at}%`} y={y + 18}>
        {label}
      </text>
    </>
  );
  const label = (n: number) =>
    n === 0 ? "0" : n < 12 ? t("tick.months", { n }) : t("tick.years", { n: n / 12 });
  const ticks = [0];
  for (const months of TICKS)
    if (months <= longest && x(months) - x(ticks.at(-1) ?? 0) > TICK_GAP) ticks.push(months);
  return (
    <>
      {ticks.map((months) => tick(x(months), label(months)))}
      {outcomes.map((outcome) => tick(column(outcome), t(`tick.${outcome}`)))}
    </>
  );
}
