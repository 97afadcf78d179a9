import * as z from "zod";
import { expressionOption } from "../options";
import { accessPointOption, homeFields, limitFields, managerOption, nameOption } from "./fields";

const route = z.strictObject({
  name: nameOption.describe("What to call the route.").meta({ examples: ["big"] }),
  jobs: expressionOption
    .describe("Which jobs it takes, as an expression on a job's attributes. true takes all.")
    .meta({ examples: ["RequestMemory > 16000"] }),
  waitMinutes: z
    .number()
    .min(0, "Give 0 or more")
    .max(525_600, "Give at most a year, 525600")
    .optional()
    .describe("How long such a job first waits for a slot of your own. With none, it never runs in your pool.")
    .meta({ title: "Minutes to wait first", examples: [30] }),
  pool: nameOption.describe("The pool that they go to, by its name in the settings.").meta({ examples: ["partner"] }),
  manager: managerOption("cm.partner.example"),
  accessPoint: accessPointOption("login.partner.example"),
  ...limitFields,
});

export const routesOptions = z
  .strictObject({
    home: z.strictObject(homeFields).describe("The pool that the jobs leave.").meta({ title: "Your pool" }),
    routes: z
      .array(route)
      .min(1)
      .describe("Which jobs go to which pool. A job takes the first route that fits it and has room.")
      .meta({
        title: "Route",
        examples: [[{ name: "big", jobs: "RequestMemory > 16000", pool: "partner", manager: "cm.partner.example" }]],
      }),
  })
  .superRefine(({ home, routes }, context) => {
    for (const [index, { name, pool, manager }] of routes.entries()) {
      const earlier = routes.slice(0, index);
      const refuse = (field: string, message: string) => {
        context.addIssue({ code: "custom", path: ["routes", index, field], message });
      };
      if (earlier.some((each) => each.name === name)) refuse("name", `"${name}" is taken. Give another name`);
      if (pool === home.name) refuse("pool", "That is the pool that the jobs leave. Name another");
      if (manager === home.manager) refuse("manager", "That is your own pool's manager. Give the other pool's");
      const other = earlier.find((each) => (each.pool === pool) !== (each.manager === manager));
      if (other) refuse("manager", `The route ${other.name} has ${other.manager} for ${other.pool}. Make them agree`);
    }
  });

export type RoutesOptions = z.output<typeof routesOptions>;
