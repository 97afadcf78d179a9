import assert from "node:assert/strict";
import { it } from "mocha";

it("is noticed by the runner", () => assert.fail("This test fails on purpose."));
