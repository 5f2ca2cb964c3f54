// What Rust declares for the page. Only modules that load after the engine has started may import this.

import { constants } from "../generated/wasm.js";

export const CONSTANTS = constants();
