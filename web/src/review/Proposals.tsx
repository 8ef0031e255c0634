// The labels that are proposed for a document, with their evidence.

import type { Api } from "../api/types";
import { Evidence } from "../components/Evidence";
import { hue } from "../components/marks";
import { Score } from "../components/scores";
import { t } from "../languages/phrases";

export const NUMBERED = 9;

/** Without `onTick`, there is only one, and the editor says yes or no. */
type Props = {
  proposals: Api["Proposal"][];
  lang: string;
  onTick?: (label: string, ticked: boolean) => void;
};

export const Proposals = ({ proposals, lang, onTick }: Props) => (
  <>
    {proposals.map(({ label, ticked, score, source, evidence }, place) => (
      <div key={label} class={`finding ${hue(place)} ${onTick && !ticked ? "unticked" : ""}`}>
        <label class="headline" for={`tick-${place}`}>
          {onTick && <kbd aria-hidden>{place < NUMBERED ? place + 1 : " "}</kbd>}
          {onTick && (
            <input
              type="checkbox"
              id={`tick-${place}`}
              aria-label={label}
              checked={ticked}
              onChange={({ currentTarget }) => onTick(label, currentTarget.checked)}
            />
          )}
          <h3>{label}</h3>
          {source && <span class="tag">{t(`source.${source}`)}</span>}
          {score != null && <Score score={score} />}
        </label>
        <Evidence evidence={evidence} shown={onTick ? 1 : 4} lang={lang} />
      </div>
    ))}
  </>
);
