export const ROUNDS = 7;

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...names) {
  console.log();
  row(...names);
  console.log(`|---|${"--:|".repeat(names.length - 1)}`);
}
