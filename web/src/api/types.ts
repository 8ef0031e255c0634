import type { components } from "./schema";

/** The service's records, by the names that /apidocs gives them. */
export type Api = components["schemas"];

export type Model = Api["ModelSummary"];
export type Index = Api["IndexSummary"];
export type Judgment = Api["Judgment"];
export type Job = Api["Job"];
export type Role = Api["Session"]["roles"][number];
