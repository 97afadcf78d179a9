import { expect, test } from "vitest";
import { usersNode } from "../../../../server/src/lsp/pools/views/user-rows";

const user = (negotiator, serves?) => ({
  name: "alice@x",
  negotiator,
  serves,
  priority: 500,
  factor: 1000,
  coresInUse: 0,
});

/** Each row's label, and what a factor would be set for. */
function outline(...users) {
  const node = usersNode({ pool: { name: "p" }, users: { want: () => ({ last: { data: users, at: new Date() } }) } });
  const walk = (branch) =>
    Array.from({ length: branch.size }, (_, index) => branch.at(index)[1]).flatMap((row) =>
      row.branch ? [row.label, ...walk(row.branch())] : `${row.label} as ${row.targets("priorityFactor")}`,
    );
  return walk(node.branch());
}

test("with one negotiator, a user's name is enough", () => {
  expect(outline(user("cm"))).toEqual(["alice@x as alice@x"]);
});

test("with two, a user has a row under each, which names it", () => {
  expect(outline(user("cm"), user("nb@cm"))).toEqual([
    "cm",
    "alice@x as cm#alice@x",
    "nb@cm",
    "alice@x as nb@cm#alice@x",
  ]);
});

test("the negotiator is named even while the other knows no user", () => {
  expect(outline(user("cm", "slots where Big"))).toEqual(["cm", "alice@x as cm#alice@x"]);
});
