// Supplying the Criminal Law's text, for answers to quote its articles.

import { checkSize } from "../analyse/reading";
import { api, asForm, call } from "../api/client";
import { ErrorNote } from "../components/feedback";
import { FileButton } from "../components/files";
import { t } from "../languages/phrases";
import { useActions } from "../state/actions";
import { can, reread, session } from "../state/session";

export function StatuteUpload() {
  const { run, busy, error } = useActions();
  const { workspace, statute, suffixes } = session.value ?? {};
  const send = ([file]: File[]) =>
    run(async () => {
      if (!file) return;
      checkSize(file);
      await call(api.POST("/v1/manage/statute", { body: { file }, bodySerializer: asForm }));
      await reread();
    });
  const mayUpload = workspace && can("manage");
  return (
    <div class="stack screen-only">
      <p class="note">
        {t(statute ? "statute.present" : mayUpload ? "statute.help" : "statute.absent")}
      </p>
      {mayUpload && (
        <div>
          <FileButton
            id="statute"
            label={t("statute.choose")}
            accept={suffixes}
            busy={busy}
            onFiles={send}
          />
        </div>
      )}
      <ErrorNote error={error} />
    </div>
  );
}
