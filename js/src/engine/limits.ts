/** When a search ends. The first limit to be reached ends it. */
export interface Limits {
  /** How long to think. With `Infinity`, the search goes on until it is stopped or is certain. */
  seconds?: number;
  /** How many positions to visit. */
  nodes?: number;
  /** How deep to search, up to 100: in plies for Jungle, and in steps for Arimaa. */
  depth?: number;
}

/**
 * The limits as the module takes them. JSON would turn `NaN` and `Infinity` into no limit at all.
 * @internal
 */
export function checkedLimits({ seconds, nodes, depth }: Limits): Limits {
  for (const [name, value] of Object.entries({ seconds, nodes, depth })) {
    const isTime = name === "seconds";
    const fits = isTime ? typeof value === "number" : Number.isSafeInteger(value);
    if (value !== undefined && !(fits && value >= 0)) {
      throw new RangeError(
        `${name} must be a ${isTime ? "" : "whole "}number from 0, not ${value}`,
      );
    }
  }
  return { seconds: seconds && Math.min(seconds, Number.MAX_SAFE_INTEGER), nodes, depth };
}
