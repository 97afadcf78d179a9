/** These ask a daemon's configuration or its machine. Poolkeeper has neither, so they answer as for an unknown user. */
import { ERROR, UNDEFINED } from "../value";
import { type Builtins, eager } from "./builtin";

export const USERS: Builtins = {
  userMap: eager(([map, user, , otherwise = UNDEFINED]) => (map === ERROR || user === ERROR ? ERROR : otherwise)),
  userHome: eager(([user, otherwise]) => {
    if (typeof otherwise === "string" && otherwise !== "") return otherwise;
    return typeof user === "string" || user === UNDEFINED ? UNDEFINED : ERROR;
  }),
};
