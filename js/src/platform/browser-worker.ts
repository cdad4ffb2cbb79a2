import type { Task } from "../engine/messages.js";
import { serve } from "../engine/serve.js";

const work = serve((message) => postMessage(message));
onmessage = (event: MessageEvent<Task>) => work(event.data);
