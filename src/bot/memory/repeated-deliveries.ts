import { createHash } from "node:crypto";

const remembered = 1000;

/**
 * Slack delivers a request again when it misses the ack. A capture or a command can simply run twice, and the database
 * allows one send. A form or a button would add its claim or its evidence a second time.
 */
export class Deliveries {
  readonly #seen = new Set<string>();

  isRepeat(body: unknown): boolean {
    // Each click has a trigger id of its own, so two equal bodies are one click.
    const digest = createHash("sha256").update(JSON.stringify(body)).digest("base64");
    if (this.#seen.has(digest)) return true;
    this.#seen.add(digest);
    const [oldest = ""] = this.#seen;
    if (this.#seen.size > remembered) this.#seen.delete(oldest);
    return false;
  }
}
