// Asking who the editor is, where no token says so.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../languages/phrases";
import { editor, session, typedName } from "../state/session";
import { Button, Field, Form, Input, Submit } from "./controls";

function setName(name: string) {
  typedName.value = name.trim();
  if (name) localStorage.setItem("editor", name); // only to offer it in the next tab
}

/** Shows its content once the editor is known. */
export function AsEditor({ children }: { children: ComponentChildren }) {
  const [name, setTyped] = useState(localStorage.getItem("editor") ?? "");
  if (editor()) return <>{children}</>;
  return (
    <Form class="stack naming" onSend={() => setName(name)}>
      <p class="note">{t("editor.why")}</p>
      <div class="inline">
        <Field label={t("editor.name")}>
          <Input id="editor" required maxLength={100} value={name} onValue={setTyped} />
        </Field>
        <Submit>{t("begin")}</Submit>
      </div>
    </Form>
  );
}

export const ChangeEditor = () =>
  session.value?.name || !editor() ? null : (
    <Button kind="link" id="change-editor" title={t("editor.change")} onPress={() => setName("")}>
      · {editor()}
    </Button>
  );
