import { useState } from "preact/hooks";
import { token } from "./api/client";
import { Field, Form, Input, Submit } from "./components/controls";
import { Alert } from "./components/feedback";
import { Empty } from "./components/layout";
import { t } from "./languages/phrases";
import { useActions } from "./state/actions";
import { signIn } from "./state/session";

export function SignIn() {
  const [typed, setTyped] = useState("");
  const { run, busy } = useActions();
  return (
    <Empty title={t("sign_in")}>
      <p>{t("token.help")}</p>
      <Form class="inline" onSend={() => run(() => signIn(typed))}>
        <Field label={t("token")}>
          <Input
            type="password"
            required
            autocomplete="current-password"
            value={typed}
            onValue={setTyped}
          />
        </Field>
        <Submit busy={busy}>{t("sign_in")}</Submit>
      </Form>
      {token.value && !busy && <Alert>{t("token.wrong")}</Alert>}
    </Empty>
  );
}
