import { whyReadOnly } from "../../pools/pool";
import { accessTo } from "../../provision/own-jobs";
import { checkImage } from "../../provision/vm/launch/check-image";
import { planOrder, previewSubmission } from "../../provision/vm/submit/order";
import { UserError } from "../../text/errors";
import { CheckVmAnswer, GetVmQuestions, PlanVmJob, PreviewVmJob, VM_DESTINATION, type VmAnswers } from "../protocol";
import type { Service } from "./service";
import { fresh } from "./things";
import { FleetMonitor } from "./vm/fleet-monitor";
import { type Destination, destinationQuestion, orderOf, questionsFor } from "./vm/questions";

export function serveVmSubmit({ requests, fleet: pools, duties, plans, reloadSettings }: Service): void {
  /** Those that take changes. Never none. */
  function destinations(): (Destination & { readonly scope?: FleetMonitor })[] {
    const fleets = duties.monitors
      .filter((monitor) => monitor instanceof FleetMonitor)
      .filter(({ fleet }) => whyReadOnly(fleet.vmPool) === undefined)
      .map((scope) => ({ id: scope.id, pool: scope.fleet.pool, fleet: scope.fleet, schedds: [], scope }));
    const plain = [...pools.monitors.values()].map(({ pool, queues }) => {
      const schedds = queues.schedds.reading.last?.data.map(({ name }) => name) ?? [];
      return { id: `pools/${pool.name}`, pool, schedds };
    });
    const open = [...fleets, ...plain].filter(({ pool }) => whyReadOnly(pool) === undefined);
    if (open.length > 0) return open;
    const reasons = plain.map(({ pool }) => whyReadOnly(pool)).join(" ");
    throw new UserError(pools.settingsProblem ?? (reasons || "There is no pool. Add one with Add Pool."));
  }

  function destinationOf(answers: VmAnswers) {
    const chosen = destinations().find(({ id }) => id === answers[VM_DESTINATION]);
    if (!chosen) throw new UserError("That pool or fleet has left the settings, or is now read-only. Choose another.");
    return chosen;
  }

  async function check(answers: VmAnswers, key: string, final: boolean, signal: AbortSignal): Promise<void> {
    const destination = destinationOf(answers);
    const { pool, fleet } = destination;
    if (key === VM_DESTINATION) {
      // That decides whether a schedd must be chosen.
      if (!fleet) await fresh(pools.get(pool.name).queues.schedds);
      return;
    }
    const { vm } = orderOf(destination, answers, key);
    if (key === "image" && final) await checkImage(accessTo(pool), vm, signal);
  }

  requests.on(GetVmQuestions, ({ answers }) => {
    reloadSettings();
    const all = destinations();
    const chosen = all.find(({ id }) => id === answers[VM_DESTINATION]);
    return [destinationQuestion(all, answers), ...(chosen ? questionsFor(chosen, answers) : [])];
  });
  requests.on(CheckVmAnswer, ({ answers, key, final }, signal) =>
    check(answers, key, final, signal).then(
      () => null,
      (error: unknown) => {
        if (error instanceof UserError) return error.message;
        throw error;
      },
    ),
  );
  requests.on(PreviewVmJob, async ({ answers }, signal) => {
    const order = orderOf(destinationOf(answers), answers);
    const { text, hosts } = await previewSubmission(order, signal);
    return { pool: order.to.pool.name, submitFile: text, hosts: [hosts.summary, ...hosts.reasons] };
  });
  requests.on(PlanVmJob, async ({ answers }, signal) => {
    reloadSettings();
    const destination = destinationOf(answers);
    return plans.offer(await planOrder(orderOf(destination, answers), signal), destination.scope);
  });
}
