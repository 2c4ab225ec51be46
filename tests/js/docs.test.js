// A page's examples, taken together, must pass TypeScript's checks, and print what their comments say.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { command, source } from "./support.js";

for (const page of ["javascript", "guides/game"]) {
  test(`the examples of ${page}.md`, () => {
    const blocks = [...String(source(`docs/${page}.md`)).matchAll(/^```ts\n(.*?)^```/gms)];
    const code = blocks.map(([, block]) => block).join("\n");
    const name = page.replace("/", "-");
    fs.writeFileSync(`${name}.ts`, code);
    execFileSync("node_modules/.bin/tsc", [`${name}.ts`, "--strict", "--target", "es2022", "--module", "nodenext"], { stdio: "inherit" });
    const expected = [...code.matchAll(/^ *console\.log\(.*\); +\/\/ (.*\n)/gm)].map(([, line]) => line);
    assert.ok(expected.length > 0);
    assert.equal(String(execFileSync(process.execPath, [`${name}.js`])), expected.join(""));
  });
}

test("the package has the command's version, and needs no other", () => {
  const { version, dependencies } = JSON.parse(fs.readFileSync("node_modules/gridreach/package.json"));
  assert.deepEqual([`gridreach ${version}\n`, dependencies], [String(command(["--version"])), undefined]);
});
