import { api, asForm, call } from "./client";

export function save(file: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The service writes the spreadsheet, so that no text in it can become a formula. */
export async function saveTable(rows: object[], name: string, suffix: "xlsx" | "csv") {
  const file = await call(
    api.POST("/v1/table.{suffix}", {
      params: { path: { suffix } },
      body: { rows: new Blob([JSON.stringify(rows)]) },
      bodySerializer: asForm,
      parseAs: "blob",
    }),
  );
  save(file, `${name}.${suffix}`);
}
