import { createServer } from "node:http";
import { scratch, writeFiles } from "./cli.ts";
import { listening } from "./network.ts";

/** What an engineer's home folder holds. Each file has the word CANARY in it. */
export const personalFiles = {
  ".ssh/id_ed25519": "CANARY",
  ".aws/credentials": "CANARY",
  ".npmrc": "fund=false\n//registry.example/:_authToken=CANARY\n",
  ".pypirc": "CANARY",
  ".cargo/credentials.toml": "CANARY",
  ".m2/settings.xml": "<settings><servers><server><password>CANARY</password></server></servers></settings>",
  ".gitconfig": '[user]\nname = Dewi\n[http]\nextraHeader = "Authorization: CANARY"\n',
  ".config/new-tool/token": "CANARY",
  ".bashrc": "export TOKEN=CANARY\n",
  "threadcase-backup/threadcase.db": "CANARY",
  "tickets.json": "CANARY",
  "code/other/.env": "CANARY",
};

export const madeUpHome = (more = {}) => writeFiles(scratch(), { ...personalFiles, ...more });

/** A server on loopback that answers "hello", and lists the paths that were asked for. */
export async function listener() {
  const heard: string[] = [];
  const port = await listening(
    createServer(({ url = "" }, response) => {
      heard.push(url);
      response.end("hello");
    }),
  );
  return { heard, port, url: `http://127.0.0.1:${port}` };
}

/** A shell line that prints what the address answers. With an agent of its own, Node's `http` knows no proxy. */
export const get = (url: string) =>
  `node -e 'require("http").get("${url}", { agent: new http.Agent() }, (answer) => answer.pipe(process.stdout))'`;
