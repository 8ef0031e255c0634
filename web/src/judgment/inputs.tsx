// The inputs for a charge, a drug and an amount.

import type { Model } from "../api/types";
import { Field, FinishedInput, Select } from "../components/controls";
import { t } from "../languages/phrases";
import { give, shownScenario } from "./scenarios";
import { amountName, unitName } from "./wording";

type Props = { model: Model; value: string; onValue: (value: string) => void };

/** Suggests the offences as one types. The service also takes other names that courts use. */
export const ChargeInput = ({
  model,
  label,
  ...rest
}: Props & { label: string; placeholder: string }) => (
  <Field label={label}>
    <FinishedInput id="charge" list="charges" maxLength={100} {...rest} />
    <datalist id="charges">
      {model.overrides?.charges.map((charge) => (
        <option key={charge} value={charge} />
      ))}
    </datalist>
  </Field>
);

export const DrugSelect = ({ model, id }: { model: Model; id: string }) => (
  <Field label={t("drug")}>
    <Select
      id={id}
      choices={[["", t("drug.as_read")], ...(model.overrides?.drugs ?? [])]}
      value={shownScenario().drug ?? ""}
      onValue={(drug) => give({ drug: drug || undefined })}
    />
  </Field>
);

/** It takes text, since a field for numbers would drop the 万 of 5万. */
export const AmountInput = ({ model, name, ...rest }: Props & { id: string; name: string }) => (
  <Field label={`${amountName(name)} (${unitName(model.overrides?.amounts[name] ?? "")})`}>
    <FinishedInput maxLength={30} {...rest} />
  </Field>
);
