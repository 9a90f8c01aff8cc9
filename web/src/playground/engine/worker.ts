// Runs the engine off the page's thread.

import { decode, Engine, initSync } from "ich-wasm";
import type { FromWorker, Order, ToWorker } from "./messages";

const send = (message: FromWorker) => postMessage(message);
const proofs = new Map<string, string>();
let engine: Engine | undefined;

// web/wasm/src/lib.rs calls these.
const ichHost = {
  progress: (done: number, total: number) => send({ progress: [done, total] }),
  kept: (key: string) => proofs.get(key),
  keep: (key: string, text: string) => send({ proof: [key, text] }),
};
Object.assign(globalThis, { ichHost });

function work(order: Order): FromWorker {
  try {
    engine ??= new Engine();
    return { reply: "request" in order ? engine.answer(order.request) : decode(order.name, order.bytes) };
  } catch (error) {
    return typeof error === "string" ? { refusal: error } : { crash: `${error}` };
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) initSync(data);
  else if ("proofs" in data) for (const [key, text] of data.proofs) proofs.set(key, text);
  else send(work(data));
};
