import { NO_SCHEDD } from "../../../pools/all-jobs";
import { groupByHome } from "../../../pools/federation/addresses";
import { mayHoldCopies } from "../../../pools/federation/job-totals";
import { parseFilter, passes } from "../../../pools/filter";
import type { Job } from "../../../pools/model/job";
import { type Queue, toQueue } from "../../../pools/model/queue";
import { describeTally, describeTravel } from "../../../pools/model/wording";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { FEW_SCHEDDS, HISTORY_LENGTH, type Schedd, type ScheddFeeds } from "../../../pools/monitor/queue-monitor";
import { count } from "../../../text/wording";
import type { Arrangement } from "../../protocol";
import { type Branch, joinBranches, listBranch, mapBranch, single, type TreeNode } from "./branch";
import { elsewhereNode, memberNode } from "./federation-rows";
import { daemonDocuments } from "./daemon-rows";
import { batchNode, groupNode, pastJobNode, type Place } from "./job-rows";
import { poolNode } from "./pool-node";
import { ageOf, readingBranch, statusOf } from "./readings";
import { remember } from "./remember";
import { joinParts } from "./wording";
import { documentUri } from "../documents";
import { startsOfOwner } from "../starts";

/** In a longer queue, the owners and their counts are the better overview. */
const MAX_EXPANDED_JOBS = 25;

const WHEN_EMPTY = {
  plain: "The queue is empty.",
  visitor: "None of its jobs runs in this pool.",
  linked: "It has no job of its own. Any that other pools sent are under those.",
};

/** Pool, then schedd, then owner, then batch, then jobs. */
export function queuesView(monitor: PoolMonitor, { filter }: Arrangement): TreeNode {
  const { queues, pool } = monitor;
  queues.select(parseFilter(filter).constraint);
  const { reading } = queues.schedds;
  const { own } = monitor;
  const shown = reading.last?.data.filter((schedd) => own.shows(schedd)) ?? [];
  const queuesOf = (schedds: readonly Schedd[]) =>
    listBranch(
      schedds,
      ({ name }) => name,
      (schedd) => ({
        ...scheddNode(
          { pool: pool.name, schedd: schedd.name, filtered: Boolean(filter) },
          schedd,
          queues.feedsOf(schedd.name),
          filter,
          own.isVisitor(schedd) ? "visitor" : mayHoldCopies(pool) ? "linked" : "plain",
        ),
        expanded: shown.length <= FEW_SCHEDDS,
      }),
    );
  const toBranch = (listed: readonly Schedd[]) =>
    joinBranches(
      pool.settings.meta
        ? mapBranch(
            groupByHome(shown, ({ home }) => home),
            (schedds, name) => memberNode(name, count(schedds.length, "schedd"), () => queuesOf(schedds)),
          )
        : queuesOf(shown),
      single(
        elsewhereNode(
          listed.filter((schedd) => !own.shows(schedd)),
          pool,
        ),
      ),
    );
  const summary = reading.last && count(shown.length, "schedd");
  return poolNode(monitor, reading, () => readingBranch(reading, toBranch, NO_SCHEDD), summary);
}

function scheddNode(
  place: Place,
  schedd: Schedd,
  feeds: ScheddFeeds,
  filter: string | undefined,
  role: keyof typeof WHEN_EMPTY,
): TreeNode {
  const { name, totals } = schedd;
  const isVisitor = role === "visitor";
  // A filter asks which queues have such jobs, so then even the closed ones are read, but only once.
  const reading = filter ? feeds.jobs.sample() : feeds.jobs.reading;
  const status = totals && !filter && statusOf(reading) === "loading" ? "ok" : statusOf(reading);
  // What was read of a queue that has since been closed is older than the collector's totals.
  const tally = (filter ? undefined : totals) ?? (reading.last && arrange(reading.last.data, filter).tally);
  const toBranch = (jobs: readonly Job[]) => queueBranch(place, arrange(jobs, filter));
  return {
    kind: "schedd",
    status,
    label: name,
    description: joinParts(
      (filter !== undefined || !totals || status === "stale") && ageOf(reading),
      isVisitor && `flocks here from ${schedd.pool}`,
      tally && describeTally(tally),
    ),
    tooltip: reading.failure,
    documents: daemonDocuments(place.pool, { type: "schedd", name }),
    branch: () =>
      joinBranches(
        readingBranch(feeds.jobs.want(), toBranch, filter ? "No job matches the filter." : WHEN_EMPTY[role]),
        single(!isVisitor && historyNode(place, feeds, filter)),
      ),
  };
}

const arrange = remember((jobs: readonly Job[], typed: string | undefined) => toQueue(filtered(jobs, typed)));

function filtered<Kind extends Job>(jobs: readonly Kind[], typed: string | undefined): readonly Kind[] {
  const filter = parseFilter(typed);
  if (filter.words.length === 0) return jobs;
  return jobs.filter((job) =>
    passes(
      filter,
      job.id,
      job.owner,
      job.state,
      job.command,
      job.batchName,
      job.slot,
      job.holdReason,
      describeTravel(job),
    ),
  );
}

function queueBranch(place: Place, { size, owners, holds, held }: Queue): Branch {
  const holdsNode: TreeNode = {
    ...groupNode(place, "holds", held),
    description: `${count(held.jobs.length, "job")}, ${count(holds.size, "reason")}`,
    branch: () =>
      mapBranch(holds, (group) => ({
        ...groupNode(place, "holds", group),
        label: `${group.jobs.length} × ${group.name}`,
        description: undefined,
      })),
  };
  const ownersBranch = mapBranch(owners, (owner) => ({
    ...groupNode(place, "owner", owner),
    starts: startsOfOwner(place.schedd, owner.name),
    documents: {
      ad: documentUri(place.pool, `${owner.name}.ad`, { ad: { of: "owner", schedd: place.schedd, name: owner.name } }),
    },
    branch: () => mapBranch(owner.batches, (batch) => batchNode(place, batch)),
    expanded: size <= MAX_EXPANDED_JOBS,
  }));
  return joinBranches(ownersBranch, single(holds.size > 0 && holdsNode));
}

function historyNode(place: Place, { history }: ScheddFeeds, filter: string | undefined): TreeNode {
  return {
    kind: "history",
    status: "ok",
    label: "History",
    tooltip: `The last ${HISTORY_LENGTH} jobs to have left this queue`,
    branch: () =>
      readingBranch(
        history.want(),
        (jobs) =>
          listBranch(
            filtered(jobs, filter),
            ({ id }) => id,
            (job) => pastJobNode(place, job),
          ),
        filter ? "No recent job matches the filter." : "No job has left the queue yet.",
      ),
  };
}
