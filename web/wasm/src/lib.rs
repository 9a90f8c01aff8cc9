//! The engine of the playground, as a module of WebAssembly. `src/playground/` does the work.

#![cfg(target_arch = "wasm32")]

use ich::{Host, Playground};
use wasm_bindgen::prelude::*;

// The worker provides these: see `web/src/playground/engine/worker.ts`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = ichHost)]
    fn progress(done: usize, total: usize);
    #[wasm_bindgen(js_namespace = ichHost)]
    fn kept(key: &str) -> Option<String>;
    #[wasm_bindgen(js_namespace = ichHost)]
    fn keep(key: &str, proof: &str);
}

struct Worker;

impl Host for Worker {
    fn milliseconds(&self) -> f64 {
        now()
    }

    fn progress(&self, done: usize, total: usize) {
        progress(done, total);
    }

    fn kept(&self, key: &str) -> Option<String> {
        kept(key)
    }

    fn keep(&self, key: &str, proof: &str) {
        keep(key, proof);
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(Playground);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, request: &str) -> Result<String, String> {
        self.0.answer(request, &Worker)
    }
}

#[wasm_bindgen]
pub fn decode(name: String, bytes: Vec<u8>) -> Result<String, String> {
    Playground::decode(name, bytes)
}
