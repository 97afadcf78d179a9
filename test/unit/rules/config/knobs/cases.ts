import { describe, expect, test } from "vitest";
import { expectFindings } from "../check";

/** A whole tree, in which a name that nothing sets is surely empty. */
export const whole = (text) => ({ condor_config: text });

/** Each of `finds` is a marked example, its first finding's severity and fix, and options. */
export function describeRule(code, { finds, accepts }) {
  describe(code, () => {
    test.for(finds)("finds %j", ([marked, severity, fix, options]) => {
      const [found] = expectFindings(code, marked, options);
      expect([found.severity, found.fix?.text]).toEqual([severity, fix]);
    });

    test.for(accepts.map((each) => [each].flat()))("accepts %j", ([example, options]) => {
      expect(expectFindings(code, example, options)).toEqual([]);
    });
  });
}
