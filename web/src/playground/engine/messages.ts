// What passes between the page and a worker.

export type Order = { request: string } | { name: string; bytes: Uint8Array };

export type ToWorker = { module: WebAssembly.Module } | { proofs: [key: string, text: string][] } | Order;

export type FromWorker =
  | { reply: string }
  /** The engine's own words. */
  | { refusal: string }
  /** It ran out of memory or stack, and is of no more use. */
  | { crash: string }
  | { progress: [done: number, total: number] }
  | { proof: [key: string, text: string] };
