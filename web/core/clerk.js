// A clerk takes long work off the page, in a worker of its own. Where a site bars workers, the page does it.

import { wrap } from "comlink";
import { serve } from "./services.js";
import { startWorker } from "./workers.js";

/** @typedef {import("comlink").Remote<typeof import("./services.js").services>} Services */

export class Clerk {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Services | undefined} Comlink closes a port once its proxies are collected, though an answer is awaited. */
  #services;

  /**
   * @template Result
   * @param {(services: Services) => Promise<Result>} request
   */
  async ask(request) {
    const port = await new Promise((resolve, reject) => {
      this.#worker = startWorker();
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        reject();
      };
      this.#worker.postMessage("serve");
    }).catch(serve);
    this.#services = wrap(port);
    return request(this.#services);
  }

  /** Stops it at once, and frees all that it has made. */
  dismiss() {
    this.#worker?.terminate();
  }
}
