import { expect, test } from "vitest";
import { superUserProblem } from "../../../../server/src/provision/interactive/super-user";
import { ToolError } from "../../../../server/src/tools/tool-error";

/** A schedd with these answers. It fails to give one that is null. */
function scheddWith({ listed = "root, condor", trusted = "false", records = "hub@example.org" }) {
  const answers = { QUEUE_SUPER_USERS: listed, QUEUE_ALL_USERS_TRUSTED: trusted, User: records };
  const run = async ({ args, parse }) => {
    const answer = answers[args.at(-1)];
    if (answer === null) throw new ToolError("failed", "No answer.");
    return parse(Buffer.from(answer));
  };
  return { runner: { run } };
}

test.each([
  ["hub@example.org", { listed: "hub" }, undefined],
  ["hub", { listed: "hub@example.org" }, undefined],
  ["root@example.org", { records: "" }, undefined],
  ["hub@example.org", { listed: "hubert, hub@other.org" }, "not-super-user"],
  ["hub@example.org", { listed: "hub", records: "hubert@example.org" }, "no-user-record"],
  ["hub@example.org", { listed: "%staff" }, undefined],
  ["hub@example.org", { listed: "%staff", records: "" }, "no-user-record"],
  ["hub@example.org", { trusted: "True" }, undefined],
  ["hub@example.org", { listed: null }, undefined],
  ["hub@example.org", { listed: "hub", records: null }, undefined],
])("%s at a schedd with %j: %s", async (user, answers, code) => {
  expect((await superUserProblem(scheddWith(answers), "ap", user))?.code).toBe(code);
});
