/** Prints the package's tables of docs/performance.md. It reports, and judges nothing. */

await import("./sizes.js");
await import("./moves.js");
await import("./engine.js");
