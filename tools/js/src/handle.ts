import { call } from "./engine.js";

type Free = (address: number) => unknown;

// A backstop. The collector cannot see the engine's memory, so it may be slow to act.
const forgotten = new FinalizationRegistry<() => unknown>((free) => free());

/** Something that lives in the engine's memory. */
export abstract class Handle implements Disposable {
  #address: number;
  readonly #free: Free;

  /** @internal */
  protected constructor(address: number, free: Free) {
    this.#address = address;
    this.#free = free;
    forgotten.register(this, free.bind(undefined, address), this);
  }

  /** @internal */
  protected get address(): number {
    if (this.#address === 0) throw new Error("this has been disposed of");
    return this.#address;
  }

  /** Frees its memory. It cannot be used afterwards, but what it has returned can. */
  dispose(): void {
    call(undefined, () => this.#free(this.#address));
    forgotten.unregister(this);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
