// What the answer needs to know, each with the control that tells it.

import type { Api } from "../api/types";
import { Button } from "../components/controls";
import { Card } from "../components/layout";
import { RunnersUp } from "../components/scores";
import { chance } from "../languages/formats";
import { t } from "../languages/phrases";
import type { AnswerProps } from "./Findings";
import { AmountInput, DrugSelect } from "./inputs";
import { give, giveAmount, giveCircumstance } from "./scenarios";
import { chargesOf, circumstanceName } from "./wording";

export function Questions({ answer, model }: AnswerProps) {
  const asked = (answer.questions ?? []).filter(
    ({ setting }) => setting !== "charges" || answer.term,
  );
  const open = !answer.charges.length && !answer.charges_given;
  const considered = open ? (answer.runners_up?.charges ?? []) : [];
  if (!asked.length && !considered.length) return null;
  return (
    <Card title={t("questions")} kind="questions">
      {!model.overrides && <RunnersUp others={considered} />}
      {model.overrides && considered.length > 0 && (
        <div class="question">
          <p>{t(answer.reason_code === "needs-facts" ? "ask.charges" : "considered")}</p>
          <div class="chips">
            {considered.map(({ label, score }) => (
              <Button key={label} lang="zh" onPress={() => give({ charge: label })}>
                {label}
                <span class="note">{chance(score)}</span>
              </Button>
            ))}
          </div>
        </div>
      )}
      {asked.map((question) => (
        <Question key={question.names.join()} {...question} model={model} answer={answer} />
      ))}
    </Card>
  );
}

function Question({ setting, names, message, model, answer }: Api["Question"] & AnswerProps) {
  const [only] = names;
  const control = (name: string) =>
    setting === "amounts" ? (
      <AmountInput
        {...{ name, model, key: name, id: `asked-${name}`, value: "" }}
        onValue={(value) => giveAmount(name, value)}
      />
    ) : setting === "charges" ? (
      <Button key={name} onPress={() => give({ charge: `${chargesOf(answer)};${name}` })}>
        {t("add_charge", { name })}
      </Button>
    ) : (
      <Button key={name} id={`asked-${name}`} onPress={() => giveCircumstance(name, true)}>
        {circumstanceName(name, model)}
      </Button>
    );
  return (
    <div class="question">
      <p>{message}</p>
      {model.overrides && (
        <div class="chips screen-only">
          {names.includes("drugs") && <DrugSelect id="asked-drug" model={model} />}
          {names.map(control)}
          {setting === "circumstances" && only && names.length === 1 && (
            <Button id="asked-no" onPress={() => giveCircumstance(only, false)}>
              {t("no")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
