import type { WebClient } from "@slack/web-api";
import * as z from "zod";
import { slackError } from "./client.ts";

const maxLookups = 60;
const lookupsAtOnce = 10;
const maxKnown = 5000;

/** These are about one person, such as someone from another workspace. Any other failure would hit the next lookup too. */
const unknownPerson = new Set<string | undefined>(["user_not_found", "user_not_visible"]);

type Known = Readonly<{ name: string; locale: string; isGuest?: boolean }>;

/** People's names and locales, each looked up once. */
export class Users {
  readonly #client: WebClient;
  readonly #mayLookUp: boolean;
  readonly #known = new Map<string, Known>();

  constructor(client: WebClient, mayLookUp: boolean) {
    this.#client = client;
    this.#mayLookUp = mayLookUp;
  }

  /** Available once `names` has looked the user up. */
  knownLocale(user: string): string | undefined {
    return this.#known.get(user)?.locale;
  }

  /** False until `names` has looked the user up. */
  isKnownGuest(user: string): boolean {
    return this.#known.get(user)?.isGuest === true;
  }

  /** Looks up a limited number of user names. A user who was not looked up or not found is named by their id. */
  async names(users: readonly string[]): Promise<Map<string, string>> {
    if (this.#known.size > maxKnown) this.#known.clear();
    const queue = users.filter((id) => this.#mayLookUp && !this.#known.has(id)).slice(0, maxLookups);
    const work = async (): Promise<void> => {
      for (let id = queue.shift(); id !== undefined; id = queue.shift()) {
        try {
          this.#known.set(id, await this.#lookUp(id));
        } catch (error) {
          if (unknownPerson.has(slackError(error))) this.#known.set(id, { name: id, locale: "" });
          else queue.length = 0;
        }
      }
    };
    await Promise.all(Array.from({ length: lookupsAtOnce }, work));
    return new Map(users.map((id) => [id, this.#known.get(id)?.name ?? id]));
  }

  async #lookUp(id: string): Promise<Known> {
    const { user } = await this.#client.users.info({ user: id, include_locale: true });
    return {
      name: user?.profile?.display_name || user?.real_name || user?.name || id,
      locale: z.object({ locale: z.string() }).safeParse(user).data?.locale ?? "",
      isGuest: user?.is_restricted === true,
    };
  }
}
