// Buttons and form fields.

import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { t } from "../languages/phrases";
import type { Actions, Task } from "../state/actions";

type ButtonProps = {
  kind?: string;
  busy?: boolean;
  onPress: () => void;
} & ComponentProps<"button">;

/** The second click of a double click does nothing. While busy, it keeps the focus. */
export const Button = ({ kind = "secondary", busy, onPress, ...rest }: ButtonProps) => (
  <button
    type="button"
    class={kind}
    aria-disabled={busy || undefined}
    onClick={(event) => event.detail < 2 && !busy && onPress()}
    {...rest}
  />
);

type ActionProps = { actions: Actions; task: Task } & Omit<ButtonProps, "onPress">;

export const ActionButton = ({ actions, task, busy, ...rest }: ActionProps) => (
  <Button busy={busy || actions.busy} onPress={() => actions.run(task)} {...rest} />
);

/** For what cannot be undone: it says what will happen, and asks again. */
export function ConfirmButton({ warning, ...props }: ActionProps & { warning: string }) {
  const [asking, setAsking] = useState(false);
  return (
    <div class={asking ? "confirm warning" : "confirm"}>
      <Button aria-expanded={asking} onPress={() => setAsking(!asking)}>
        {asking ? t("cancel") : props.children}
      </Button>
      {asking && <p role="alert">{warning}</p>}
      {asking && <ActionButton kind="primary danger" {...props} />}
    </div>
  );
}

export const Form = ({ onSend, ...rest }: { onSend: () => void } & ComponentProps<"form">) => (
  <form
    onSubmit={(event) => {
      event.preventDefault();
      onSend();
    }}
    {...rest}
  />
);

export const Submit = ({ busy, children }: { busy?: boolean; children: ComponentChildren }) => (
  <button type="submit" class="primary" aria-disabled={busy || undefined}>
    {children}
  </button>
);

export const Field = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

type InputProps = {
  value: string;
  onValue: (value: string) => void;
  type?: "text" | "search" | "password";
  list?: string;
} & Pick<
  ComponentProps<"input">,
  | "id"
  | "aria-label"
  | "autocomplete"
  | "maxLength"
  | "onChange"
  | "onKeyUp"
  | "pattern"
  | "placeholder"
  | "required"
  | "title"
>;

export const Input = ({ onValue, type = "text", ...rest }: InputProps) => (
  <input
    type={type as "text"}
    autocomplete="off"
    spellcheck={false} // some browsers check spelling on their maker's servers
    onInput={(event) => onValue(event.currentTarget.value)}
    {...rest}
  />
);

/** Gives its value on Enter or on leaving it, so half-typed values are never acted on. */
export function FinishedInput({ value, onValue, ...rest }: InputProps) {
  const [typed, setTyped] = useState<string>();
  const finish = ({ value: text }: HTMLInputElement) => {
    setTyped(undefined);
    onValue(text.trim());
  };
  return (
    <Input
      value={typed ?? value}
      onValue={setTyped}
      onChange={(event) => finish(event.currentTarget)}
      // In Firefox, an Enter that closes the list of suggestions causes no change event.
      onKeyUp={(event) =>
        event.key === "Enter" && typed !== undefined && rest.list && finish(event.currentTarget)
      }
      {...rest}
    />
  );
}

type SelectProps<T> = {
  choices: (T | readonly [T, string])[];
  value: T;
  onValue: (value: T) => void;
} & Pick<ComponentProps<"select">, "id" | "class" | "aria-label">;

export const Select = <T extends string>({ choices, onValue, ...rest }: SelectProps<T>) => (
  <select onChange={(event) => onValue(event.currentTarget.value as T)} {...rest}>
    {choices
      .map((choice) => (typeof choice === "string" ? [choice, choice] : choice))
      .map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
  </select>
);

type CheckProps = { label: string; checked: boolean; onValue: (checked: boolean) => void };

export const Check = ({ label, checked, onValue }: CheckProps) => (
  <label class="check">
    <input type="checkbox" checked={checked} onChange={(e) => onValue(e.currentTarget.checked)} />
    {label}
  </label>
);

/** True of the keys that an input method uses to choose among its candidates. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;
