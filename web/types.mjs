// Turns the OpenAPI schema on standard input into the page's types.

import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const isFile = (schema) => schema.format === "binary" || "contentMediaType" in schema;

// openapi-fetch types a tuple in a response as an array, so the records must do the same.
function tuplesAsArrays(_key, schema) {
  if (!schema?.prefixItems) return schema;
  return { type: "array", items: { anyOf: schema.prefixItems } };
}

const types = await openapiTS(JSON.parse(await text(process.stdin), tuplesAsArrays), {
  defaultNonNullable: false, // answers leave out the fields that were never set
  transform: (schema) => (isFile(schema) ? ts.factory.createTypeReferenceNode("Blob") : undefined),
});
writeFileSync("src/api/schema.d.ts", astToString(types));
