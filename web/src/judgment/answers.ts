// The answer to one scenario of one defendant.

import { type Facts, loadAnswer } from "../analyse/facts";
import type { Api, Model } from "../api/types";
import type { Scenario } from "./scenarios";

const PRECEDENTS = 5;

export function loadJudgment(model: Model, facts: Facts, scenario: Scenario, defendant?: string) {
  const {
    charge = facts.charge,
    date,
    province,
    age,
    drug,
    amounts = {},
    circumstances,
  } = scenario;
  const options = {
    explain: true,
    precedents: model.index ? PRECEDENTS : undefined,
    charges: charge ? [charge] : undefined,
    ...{ defendant, date, province, drug, circumstances },
    // The schema has numbers for these, and the service also reads them from text.
    age: age?.normalize("NFKC"),
    amounts: Object.fromEntries(Object.entries(amounts).filter(([, value]) => value)),
  } as unknown as Api["Options"];
  // The paper's models take no option.
  return loadAnswer<Api["JudgmentResponse"]>(model, facts, model.overrides ? options : {});
}
