import { Redis } from "ioredis";
import { hostOf } from "../config/team.ts";
import { type Problem, systemCode } from "../errors.ts";

/** A connection that tries again every second for as long as it is open. BullMQ needs its commands to wait meanwhile. */
export function connectRedis(url: string, onTrouble: (problem: Problem) => void = () => undefined): Redis {
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 1000, keepAlive: 5000 });
  // Redis starts an error with its code, such as WRONGPASS. The rest could quote the password.
  const reasonOf = (error: Error): string => systemCode(error) ?? /^[A-Z]+\b/.exec(error.message)?.[0] ?? "no answer";
  return redis.on("error", (error) =>
    onTrouble({ code: "redis_unreachable", address: hostOf(url), reason: reasonOf(error) }),
  );
}

/** What keeps this Redis from being used, if anything does. */
export function tryRedis(url: string): Promise<Problem | undefined> {
  return new Promise((resolve) => {
    const end = (problem?: Problem): void => {
      clearTimeout(timer);
      redis.disconnect();
      resolve(problem);
    };
    const timer = setTimeout(end, 3000, { code: "redis_unreachable", address: hostOf(url), reason: "no answer" });
    const redis = connectRedis(url, end).on("ready", () => end());
  });
}
