// What web/wasm/src/lib.rs exports. Its bindings are generated when the site is built.

declare module "ich-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  /** This and `answer` throw a string for the user. */
  export function decode(name: string, bytes: Uint8Array): string;
  export class Engine {
    answer(request: string): string;
  }
}
