// Bundles the page into the Python package. The result is committed, so that installing needs no
// Node. With --check, it fails if the committed files differ from what the source gives.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const FOLDER = "../src/decisis/server/static/built";

const { outputFiles, metafile } = await build({
  entryPoints: { page: "src/main.tsx" },
  outdir: FOLDER,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  charset: "utf8",
  loader: { ".svg": "dataurl" },
  metafile: true,
  write: false,
});

const packageOf = (path) => path.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
const bundled = new Set(Object.keys(metafile.inputs).map(packageOf).filter(Boolean).sort());
const licence = (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`;
const licences = { path: `${FOLDER}/licences.txt`, text: [...bundled].map(licence).join("\n\n") };

mkdirSync(FOLDER, { recursive: true });
for (const { path, text } of [...outputFiles, licences]) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run: make web`);
    process.exitCode = 1;
  }
}
