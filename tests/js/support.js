import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** A file of the checkout. */
export const source = (name) => fs.readFileSync(path.join(process.env.GRIDREACH_SOURCE, name));

/** Runs the native command, and gives its output. */
export const command = (words, input) => execFileSync(process.env.GRIDREACH, words, { input, maxBuffer: 1 << 28 });

/** Seeded random numbers. GRIDREACH_SEED chooses others. */
export class Dice {
  constructor(seed) {
    this.state = BigInt(process.env.GRIDREACH_SEED ?? 0) * 100_000n + BigInt(seed);
  }

  between(least, most) {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return least + (Number(this.state >> 20n) % (most - least + 1));
  }

  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }
}

export const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-11 * Math.min(a, b);
