import { describe, expect, test } from "vitest";
import { parseRelease } from "../../../server/src/catalog/release";
import { FORMS } from "../../../server/src/provision/vm/launch/forms";
import { desktopsRecipe } from "../../../server/src/recipes/desktop";
import { review } from "../../../server/src/recipes/review";
import { configurationOf } from "../../support/configuration";
import { desktopFiles } from "../../support/desktops.mjs";
import { evaluated, HOST } from "../../support/evaluation";
import { JUDGE } from "../../support/recipes";

const [SUNDAY, TUESDAY, SATURDAY] = [0, 2, 6];
const KNOBS = ["START", "WANT_SUSPEND", "SUSPEND", "CONTINUE", "PREEMPT"];

const toMinute = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const toTime = (minute) => new Date(minute * 60_000).toISOString().slice(11, 16);
const within = (spans, minute) =>
  spans.map((span) => span.split("-").map(toMinute)).some(([from, to]) => from <= minute && minute <= to);

/**
 * What happens, minute by minute, on a desktop for which a job is always waiting. The policy is read after the one that
 * the installer writes, and its knobs are asked in the startd's order.
 */
function day(answers, { typing = [], computing = [], weekday = TUESDAY, override = "" }) {
  const configuration = configurationOf(`use POLICY : DESKTOP\n${desktopFiles(answers)["desktop.conf"]}\n${override}`);
  const policy = KNOBS.map((knob) => `${knob} = ${configuration.value(knob).text};`).join(" ");
  const events = [];
  let [activity, since, lastKey] = ["Idle", 0, -1000];

  for (let minute = 0; minute < 24 * 60; minute++) {
    if (within(typing, minute)) lastKey = minute;
    const jobLoad = activity === "Busy" ? 4 : 0;
    const my = `[${policy} KeyboardIdle = ${(minute - lastKey) * 60}; ClockMin = ${minute}; ClockDay = ${weekday};
      TotalLoadAvg = ${jobLoad + (within(computing, minute) ? 1 : 0.1)}; TotalCondorLoadAvg = ${jobLoad};
      DynamicSlot = ${activity !== "Idle"}; Activity = "${activity}";
      EnteredCurrentActivity = ${since * 60}]`;
    const holds = (knob) => JSON.parse(evaluated(knob, { my, host: { ...HOST, now: () => minute * 60 } }));
    const enter = (next, event) => {
      [activity, since] = [next, minute];
      events.push(`${toTime(minute)} ${event}`);
    };

    if (activity === "Idle") {
      if (holds("START")) enter("Busy", "start");
    } else if (activity === "Busy" && holds("WANT_SUSPEND")) {
      if (holds("SUSPEND")) enter("Suspended", "suspend");
    } else if (holds("PREEMPT")) enter("Idle", "vacate");
    else if (activity === "Suspended" && holds("CONTINUE")) enter("Busy", "continue");
  }
  return events.join(", ");
}

describe("a day", () => {
  const office = ["08:30-12:00", "12:45-17:00"];

  test("in the office: lunch is too short, and a knock on the mouse costs five minutes", () => {
    expect(day({}, { typing: [...office, "21:00-21:00"] })).toBe(
      "00:00 start, 08:30 suspend, 08:40 vacate, 18:00 start, 21:00 suspend, 21:05 continue",
    );
  });

  test("with other minutes", () => {
    expect(day({ idleMinutes: 15, suspendMinutes: 2 }, { typing: office })).toBe(
      "00:00 start, 08:30 suspend, 08:32 vacate, 12:15 start, 12:45 suspend, 12:47 vacate, 17:15 start",
    );
  });

  test("the owner's own computation keeps jobs from starting", () => {
    const activity = { typing: office, computing: ["16:00-19:59"] };
    expect(day({}, activity)).toMatch(/vacate, 20:00 start$/);
    expect(day({ load: 1.5 }, activity)).toMatch(/vacate, 18:00 start$/);
  });

  test.each([
    [{ hours: "19:00-07:30" }, TUESDAY, "00:00 start, 07:30 vacate, 19:00 start"],
    [{ hours: "9:00-17:00" }, TUESDAY, "09:00 start, 17:00 vacate"],
    [{ hours: "20:00-24:00" }, TUESDAY, "20:00 start"],
    [{ hours: "19:00-07:30" }, SATURDAY, "00:00 start"],
    [{ hours: "9:00-17:00" }, SUNDAY, "00:00 start"],
    [{ hours: "19:00-07:30", weekends: false }, SUNDAY, "00:00 start, 07:30 vacate, 19:00 start"],
  ])("with %j, on day %i", (answers, weekday, events) => {
    expect(day(answers, { weekday })).toBe(events);
  });

  test("within the hours, the owner still comes first", () => {
    expect(day({ hours: "19:00-07:30" }, { typing: ["07:25-18:30"] })).toBe(
      "00:00 start, 07:25 suspend, 07:30 vacate, 19:30 start",
    );
  });

  test.each([
    ['DESKTOP_RESUME_MINUTES = "5"', /^00:00 start, 00:01 suspend, 00:11 vacate/],
    ["DESKTOP_SUSPEND_MINUTES = ten", /^00:00 start, 08:30 suspend, 08:31 vacate/],
  ])("with the mistake %s, the job gives way", (override, events) => {
    expect(day({}, { typing: office, override })).toMatch(events);
  });

  test("a host's own wait, however short, starts no job only to suspend it", () => {
    expect(day({}, { typing: ["00:00-17:00"], override: "DESKTOP_IDLE_MINUTES = 2" })).toBe("17:02 start");
  });
});

test("a guest has all the time to power down that its job asks for, even if emulated", () => {
  const vm = { image: "/guest.qcow2", platform: "windows", emulate: true };
  const asked = FORMS.qemu(vm, { format: "qcow2" }, "/vms", true).lines.join("\n");
  const granted = configurationOf(desktopFiles()["desktop.conf"]).value("MachineMaxVacateTime").text;
  expect(asked).toContain(`job_max_vacate_time = ${granted}\n`);
});

test.each(["23.0.0", "23.9.6", "24.0.3"])("the files are clean for HTCondor %s", (release) => {
  const judge = { host: { ...JUDGE.host, release: parseRelease(release) } };
  const files = desktopFiles({ served: true, url: "https://config.lab.test", hours: "18:00-08:00" }, judge);
  expect(files["base.conf"]).toBe(files["until-fetched.conf"]);
});

test.each([
  [{ hours: "18-08" }, "hours", "two times of day"],
  [{ hours: "00:00-24:00" }, "hours", "the same"],
  [{ manager: "cm NEWPOOL=Y" }, "manager", "host's name"],
  [{ manager: "cm.lab.test:99999" }, "manager", "65535"],
  [{ served: true, url: "https://config.lab.test:0/" }, "url", "65535"],
  [{ vacateSeconds: 10 }, "vacateSeconds", "90 or more"],
  [{ served: true, url: "http://config.lab.test" }, "url", "as SYSTEM"],
  [{ served: true, url: "https://me:secret@config.lab.test" }, "url", "only a host and a port"],
])("%j is refused", (answers, id, words) => {
  const { problems } = review(desktopsRecipe, { manager: "cm.lab.test", ...answers }, JUDGE);
  expect(problems).toMatchObject([{ id, message: expect.stringContaining(words) }]);
});
