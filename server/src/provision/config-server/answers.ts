import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Event, Journal } from "../controller/journal";
import { BASE, type Look, ownNames, type Part, type ServedFolder, type Unread } from "./folder";
import type { LastGood } from "./last-good";
import { judge, type Standard, type Verdict } from "./verdict";

/** A file that is half saved may be valid, so a change counts only once it has stood for this long. */
const QUIET_MS = 1000;
/** condor_urlfetch has no deadline, and the desktop's master waits with it. */
const MOST_WAITS = 4;

/** Files that have passed the checker together. */
export interface Answer {
  readonly parts: readonly Part[];
  /** Whether they are what the folder holds now. */
  readonly current: boolean;
}

const isRead = (file: Part | Unread): file is Part => "text" in file;
const nameOf = ({ own }: Look) => own?.name.toLowerCase() ?? BASE;

/** What each host is to be sent. The files are read for every request, and judged only when they have changed. */
export class Answers {
  /** By file, not by host, so that asking for ever new names fills nothing. */
  private readonly settled = new Map<string, { look: Look; answer: Answer | undefined }>();
  private readonly judged = new Map<string, readonly (Part | Unread)[]>();
  private names: readonly string[] = [];

  constructor(
    private readonly folder: ServedFolder,
    private readonly lastGood: LastGood,
    private readonly standard: Standard,
    private readonly journal: Journal,
  ) {}

  /** `host` is in lower case. For the base alone, it is empty. */
  async for(host: string): Promise<Answer | undefined> {
    const first = this.look(host);
    let earlier: Look | undefined;
    for (let look = first, waits = 0; waits < MOST_WAITS; waits++) {
      const known = this.settled.get(nameOf(look));
      const isKnown = isDeepStrictEqual(known?.look, look);
      if (isKnown || isDeepStrictEqual(earlier, look)) {
        // A file that was removed must not come back as the last good form of a new one.
        if (!look.own) for (const name of ownNames(host)) this.forget(name);
        const answer = isKnown ? known?.answer : this.decide(look);
        this.settled.set(nameOf(look), { look, answer });
        return answer;
      }
      await delay(QUIET_MS);
      [earlier, look] = [look, this.look(host)];
    }
    this.journal.say({ level: "warning", code: "unsettled", message: "The files keep changing, and are passed over." });
    // The host's own file may be away just now, and the base alone is then the wrong answer.
    const kept = ownNames(host).map((name) => this.lastGood.get(name));
    return this.firstThatPasses([...kept, first.own ? undefined : this.lastGood.get(BASE)]);
  }

  /** Looks share one list of names, or thousands of hosts would each hold a list of thousands. */
  private look(host: string): Look {
    const look = this.folder.look(host);
    if (!isDeepStrictEqual(look.names, this.names)) this.names = look.names;
    return { ...look, names: this.names };
  }

  private forget(name: string): void {
    this.lastGood.forget(name);
    this.settled.delete(name);
    this.judged.delete(name);
  }

  private decide(look: Look): Answer | undefined {
    const { base, own } = look;
    const accepted = this.accept([base]);
    const parts = accepted && own ? this.accept([base, own]) : accepted;
    if (parts) return { parts, current: true };

    const goodBase = accepted ? undefined : this.lastGood.get(BASE);
    const onGoodBase = goodBase && own && isRead(own) ? [...goodBase, own] : undefined;
    const answer = this.firstThatPasses([onGoodBase, this.lastGood.get(nameOf(look))]);
    if (answer && answer.parts === onGoodBase) this.lastGood.keep(nameOf(look), answer.parts);
    return answer;
  }

  private accept(files: readonly (Part | Unread)[]): Part[] | undefined {
    const name = files.at(-1)?.name ?? BASE;
    const parts = files.filter(isRead);
    const unread = files.flatMap((file) => (isRead(file) ? [] : file.problem));
    const verdict = unread.length > 0 ? { faults: unread, warnings: [] } : judge(parts, this.standard);
    const passed = verdict.faults.length === 0;
    // The base is judged anew with each host's file, and is news only once.
    if (!isDeepStrictEqual(this.judged.get(name.toLowerCase()), files)) {
      this.judged.set(name.toLowerCase(), files);
      if (passed) this.lastGood.keep(name, parts);
      this.journal.say(eventOf(name, verdict));
    }
    return passed ? parts : undefined;
  }

  /** What was kept is judged again, since the release or the rules may have changed. */
  private firstThatPasses(choices: readonly (readonly Part[] | undefined)[]): Answer | undefined {
    const parts = choices.find((each) => each && judge(each, this.standard).faults.length === 0);
    return parts && { parts, current: false };
  }
}

function eventOf(name: string, { faults, warnings }: Verdict): Event {
  if (faults.length > 0) {
    const message = `${name} is refused. Until it is mended, its last good form is served, if there is one.`;
    return { level: "error", code: "refused", message, consequences: faults };
  }
  if (warnings.length === 0) return { level: "info", code: "accepted", message: `${name} has passed the check.` };
  return { level: "warning", code: "accepted", message: `${name} has passed, with warnings.`, consequences: warnings };
}
