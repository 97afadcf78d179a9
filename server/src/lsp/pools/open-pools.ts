import { CancellationTokenSource } from "vscode-languageserver";
import { loadPools, type Pool } from "../../pools/pool";
import { findSettingsFile } from "../../pools/settings/location";
import { Logins } from "../../tools/ssh/logins";
import type { Ask } from "../../tools/ssh/prompts";
import { AskSshPrompt } from "../protocol";
import type { Service } from "./service";

const loginsByClient = new WeakMap<Service["client"], Logins>();

/** The pools of the settings in effect, as the editor reaches them. */
export function openPools(service: Pick<Service, "client" | "env" | "settingsFile">): Pool[] {
  const [file, usersFile] = [service.settingsFile(), findSettingsFile([], service.env)];
  return loadPools(file, service.env, editorLogins(service), file === usersFile ? undefined : usersFile);
}

/** Only what the user does opens pools, and polling does not. So here a prompt that they declined may be put again. */
export function editorLogins({ client, env }: Pick<Service, "client" | "env">): Logins {
  const logins = loginsByClient.get(client) ?? new Logins(env, { ask: askIn(client) });
  loginsByClient.set(client, logins);
  logins.forgetFailures();
  return logins;
}

function askIn(client: Service["client"]): Ask {
  return async (question, signal) => {
    const withdrawal = new CancellationTokenSource();
    signal.addEventListener("abort", () => withdrawal.cancel());
    // Another editor may not know the request.
    return (await client.sendRequest(AskSshPrompt, question, withdrawal.token).catch(() => null)) ?? undefined;
  };
}
