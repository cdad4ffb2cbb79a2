/** The thread of the engine. It is sent one question at a time. */

import { Engines, initSync } from "../generated/trapline_web";
import type { Answer, Found, Question } from "./engine";

let engines: Engines | undefined;

onmessage = ({ data }: MessageEvent<Question>) => {
  let answer: Answer;
  try {
    initSync({ module: data.module });
    engines ??= new Engines();
    const json = engines.search(JSON.stringify(data.line), data.level, data.seed);
    answer = { found: JSON.parse(json) as Found };
  } catch (why) {
    answer = { failure: String(why) };
  }
  postMessage(answer);
};
