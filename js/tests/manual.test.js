import assert from "node:assert/strict";
import { test } from "node:test";

import { file } from "./support.js";

// A line that ends in `// => value` must give that value.
const SHOWN = /^( *)(.+); \/\/ => (.+)$/gm;

for (const page of ["docs/javascript.md", "js/README.md"]) {
  test(`the examples of ${page} run as shown`, async () => {
    const blocks = [...String(file(page)).matchAll(/```js\n(.*?)```/gs)];
    assert.ok(blocks.length > 0);
    for (const [, block] of blocks) {
      const program = block
        .replaceAll('from "trapline"', `from "${import.meta.resolve("trapline")}"`)
        .replace(SHOWN, "$1assert.deepEqual($2, $3);");
      const source = `import assert from "node:assert/strict";\n${program}`;
      await import(`data:text/javascript,${encodeURIComponent(source)}`);
    }
  });
}
