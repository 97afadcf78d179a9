import type { Position, Range } from "vscode-languageserver";
import { type Expr, withoutParentheses } from "../../classad/ast";
import { parseExpression } from "../../classad/parser";
import { printExpression } from "../../classad/printer";
import { hasUnknown } from "../../macro/unknown";
import { type DraftJob, draftJobOf } from "../../pools/what-if/draft-job";
import type { SubmitDescription } from "../../submit/description";
import type { Submitter } from "../../submit/job-ad/submitter";
import type { Queue, Setting } from "../../submit/model";
import { rangeOf } from "../places";
import type { SubmitFile } from "../submit/file";

export interface QueueSite {
  readonly kind: "queue";
  readonly id: string;
  readonly range: Range;
  /** Those written in this file, in the new syntax, and where each ends. */
  readonly clauses: readonly { readonly text: string; readonly end: Position }[];
  /** Throws a `UserError` if the job cannot be known. */
  readonly job: (submitter: Submitter) => DraftJob;
}

/** A generated file may have thousands, and each is a pass over the pool. */
const MOST_QUEUES = 10;

/** One for each queue line: at its requirements, unless it has none or shares them with an earlier one. */
export function queueSites({ description }: SubmitFile): QueueSite[] {
  const { source } = description;
  const taken = new Set<Setting>();
  return description.queues.slice(0, MOST_QUEUES).flatMap((queue, index): QueueSite[] => {
    const setting = queue.setting("MY.Requirements") ?? queue.setting("requirements");
    const own = setting?.place.source.path === source.path && !taken.has(setting) ? setting : undefined;
    if (own) taken.add(own);
    const { place } = own ?? queue;
    if (place.source.path !== source.path) return [];
    return [
      {
        kind: "queue",
        id: `queue ${index + 1}`,
        range: rangeOf(source, place),
        clauses: own ? clausesIn(own, queue, description) : [],
        job: (submitter) => draftJobOf(description, index, submitter),
      },
    ];
  });
}

function clausesIn(setting: Setting, queue: Queue, { source, release }: SubmitDescription): QueueSite["clauses"] {
  const value = queue.expand(setting.raw);
  const { expr, findings } = parseExpression(value.text, { release });
  if (findings.length > 0) return [];
  return conjuncts(expr).flatMap((clause) => {
    const place = value.locate(clause);
    // $(Cluster) and its like get their values only in the job's ad.
    if (place?.source.path !== source.path || hasUnknown(value.text.slice(clause.start, clause.end))) return [];
    return { text: printExpression(withoutParentheses(clause), "new"), end: rangeOf(source, place).end };
  });
}

function conjuncts(written: Expr): Expr[] {
  const expr = withoutParentheses(written);
  return expr.kind === "logical" && expr.operator === "&&" ? expr.operands.flatMap(conjuncts) : [written];
}
