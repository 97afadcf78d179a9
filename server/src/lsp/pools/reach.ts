import { randomUUID } from "node:crypto";
import { URI } from "vscode-uri";
import { addPool, checkNewPool } from "../../pools/add-pool";
import { diagnose } from "../../pools/doctor/diagnose";
import { reportOf } from "../../pools/doctor/report";
import { messageOf } from "../../pools/errors";
import { openPool } from "../../pools/pool";
import { ensureUserSettingsFile } from "../../pools/settings/file";
import { userSettingsFile } from "../../pools/settings/location";
import { UserError } from "../../text/errors";
import { AddPool, CheckNewPool, Diagnose, EnsureSettingsFile, LocateSettingsFile, TestNewPool } from "../protocol";
import { editorLogins, openPools } from "./open-pools";
import type { Service } from "./service";

export function serveReach(service: Service): void {
  const { requests, settingsFile, env } = service;
  // A workspace's file hides the user's, so editing that one would change nothing.
  requests.on(EnsureSettingsFile, () => ({ uri: URI.file(settingsFile() ?? ensureUserSettingsFile(env)).toString() }));

  requests.on(Diagnose, async ({ pool: name }, signal) => {
    const pools = openPools(service).filter((pool) => name === undefined || pool.name === name);
    if (pools.length > 0) return reportOf(await Promise.all(pools.map((pool) => diagnose(pool, signal))));
    throw new UserError(
      name === undefined
        ? "There is no pool: condor_status was not found, and the settings list none. Install HTCondor's tools, or use Add Pool."
        : `The settings no longer list a pool "${name}". Refresh the view.`,
    );
  });
  serveAddPool(service);
}

function serveAddPool(service: Service): void {
  const { requests, env } = service;
  const file = () => service.settingsFile() ?? userSettingsFile(env);

  requests.on(LocateSettingsFile, () => ({ uri: URI.file(file()).toString() }));
  requests.on(CheckNewPool, (pool) => {
    try {
      checkNewPool(file(), { name: randomUUID(), ...pool }, env);
      return null;
    } catch (error) {
      return messageOf(error);
    }
  });
  requests.on(TestNewPool, async (pool, signal) => {
    checkNewPool(file(), pool, env);
    const { ok, checks } = await diagnose(openPool(pool, env, editorLogins(service)), signal);
    const problems = checks.filter(({ result }) => result === (ok ? "warning" : "failed"));
    return {
      ok,
      problems: problems.map(({ message, cure, detail }) => [message, cure, detail].filter(Boolean).join("\n\n")),
    };
  });
  requests.on(AddPool, (pool) => {
    addPool(file(), pool, env);
    service.reloadSettings();
    return null;
  });
}
