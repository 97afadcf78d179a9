/** Random ClassAd text. It is glued together without regard to precedence, so that the parsers must agree too. */
import { PRECEDENCE } from "../../server/src/classad/ast";
import { writeString } from "../../server/src/classad/strings";
import { FUNCTIONS } from "../../server/src/catalog/functions";
import { words } from "./dice.mjs";
import { pattern, replacement, subject } from "./patterns";

const NAMES = words`a b c d Memory`;
const SCOPES = words`MY. TARGET. TARGET. my. target. self. parent. .`;
const INFIX = [...Object.keys(PRECEDENCE), "is", "isnt", "?:", "? :"];
const SMALL = words`0 1 1 2 3 5 7 10 -1 -2 -7 63 64 100 1024`;
const LARGE = words`2147483647 2147483648 -2147483649 4294967297 9007199254740993 9223372036854775807 -9223372036854775807
  -9223372036854775808 9223372036854775808`;
const REALS = words`0.0 -0.0 0.5 1.0 1.5 2.5 -2.5 -0.5 .25 0.1 3.7 1e3 1E-9 1e15 1e19 1e308 real("INF") real("-INF") real("NaN")`;
const FRAGMENTS = [
  ...words`a b A ab Z _ 0 1 12 -3 2.5 1e2 0x1f inf true FALSE , , ; @ . = ' " \ é É 日`,
  " ",
  " ",
  "\t",
];
/** Old syntax has no way to write these. */
const ESCAPED_FRAGMENTS = ["\n", "\x01", "\x7f", "\udce9", "\udcc3", "\udca9"];
/** Among them are the moments at which Chicago's clocks changed in 2024. */
const MOMENTS = words`0 86399 951782400 1710057599 1710057600 1720000000 1730613600 1730617200 1735689599`;
/** No huge number, which overflows HTCondor's calendar, and no ad, whose fields it prints without checking them. */
const ODD_TIMES = words`true undefined error {} 1.5 -1`;
const DATES = words`2024-03-10T01:59:59 2024-07-04T12:00:00 2024-01-31T23:00:00Z 2024-07-04T12:00:00+05:30
  20240704T120000-0600 2023-12-31 1999-02-30T25:61:00 2024 soon`;
const DURATIONS = words`0 59 1:30 1:02:03 1+02:03:04 -1+00:00:01 2d 3h4m 5.5s 0.25 100:00 1:2:3:4 long`;
/** By accident, these leave HTCondor in another ad for the rest of the expression. */
const NESTABLE = FUNCTIONS.filter(({ name }) => !["countMatches", "evalInEachContext", "unresolved"].includes(name));
const NOISE = [...words`( ) { } [ ] , ; ? : . = ! - + " ' \ 0 1 e x & | < > /* */ # $`, " "];

export class Expressions {
  /** `names` are the attributes that may be referred to. */
  constructor(dice, syntax = "new", names = NAMES) {
    this.dice = dice;
    this.syntax = syntax;
    this.names = names;
  }

  any(depth) {
    const { dice } = this;
    if (depth <= 0) return dice.oneIn(4) ? this.reference() : this.literal();
    const operand = () => this.any(depth - 1 - dice.below(2));
    const infix = (side) => () => `${side()} ${dice.pick(INFIX)} ${side()}`;
    return dice.pick([
      infix(operand),
      infix(() => infix(() => this.number())()),
      () => dice.pick("-+!~") + operand(),
      () => `(${operand()})`,
      () => `${operand()} ? ${operand()} : ${operand()}`,
      () => this.list(operand),
      () => this.ads(),
      () => this.ad(depth - 1),
      () => `${dice.pick([() => this.ad(depth - 1), () => this.ads(), () => `(${operand()})`])}.${this.name()}`,
      () => `${this.list(operand)}[${dice.pick(["0", "1", operand])}]`,
      () =>
        `${dice.pick([() => this.ad(depth - 1), operand])}[${dice.pick([() => `"${this.name()}"`, () => this.number()])}]`,
      () => this.call(dice.pick(NESTABLE), depth - 1),
      () => this.call(dice.pick(NESTABLE), depth - 1),
    ]);
  }

  /** An attribute refers only to later names. What HTCondor salvages from a cycle is whatever a variable last held. */
  ad(depth) {
    const { dice, syntax, names } = this;
    const attribute = () => {
      const index = dice.below(NAMES.length);
      const later = NAMES.slice(index + 1).filter((name) => names.includes(name));
      return `${NAMES[index]} = ${new Expressions(dice, syntax, later).any(dice.below(depth + 1))}`;
    };
    return `[${dice.upTo(4, attribute).join("; ")}]`;
  }

  /** An ad that often has cycles, through operators that always evaluate both sides. */
  tangledAd() {
    const { dice } = this;
    const operand = () =>
      dice.pick([() => this.reference(), () => this.reference(), "1", () => `isError(${this.reference()})`]);
    const attribute = () => `${dice.pick(NAMES)} = ${operand()} ${dice.pick(words`+ < =?=`)} ${operand()}`;
    return `[${dice.upTo(4, attribute).join("; ")}]`;
  }

  /** Mostly with the arguments that the function expects. */
  call({ name, parameters, fewestArguments, mostArguments }, depth) {
    const { dice } = this;
    const fitting = fewestArguments + dice.below(Math.min(mostArguments, 4) - fewestArguments + 1);
    const args = Array.from({ length: dice.oneIn(20) ? dice.below(5) : fitting }, (_, index) => {
      const parameter = (parameters[index] ?? parameters.at(-1))?.replace(/\W/g, "");
      if (dice.oneIn(5)) return /Time$/.test(name) ? dice.pick(ODD_TIMES) : this.any(depth);
      return this.argument(name, parameter, depth);
    });
    const call = `${dice.oneIn(20) ? name.toUpperCase() : name}(${args.join(", ")})`;
    return name === "random" ? `(${call} * 0)` : call;
  }

  /** Literal times are only here, since HTCondor rewrites them when it prints a list or an ad. */
  ofTimes() {
    const { dice } = this;
    const time = () =>
      dice.pick([
        () => this.time(),
        () => this.time(),
        () => `absTime("${dice.pick(DATES)}")`,
        () => `relTime("${dice.pick(DURATIONS)}")`,
      ]);
    // Beyond 68 years HTCondor overflows as it prints a length of time.
    const number = () => dice.pick([...SMALL.filter(Number), "0.5", "-2.5"]);
    return dice.pick([
      time,
      () => `${time()} ${dice.pick(INFIX)} ${time()}`,
      () => `${time()} ${dice.pick(INFIX)} ${number()}`,
      () => `${number()} ${dice.pick(INFIX)} ${time()}`,
      () => dice.pick("-+!~") + time(),
      () =>
        `${dice.pick(words`int real string bool floor splitTime formatTime getDays getHours getDayOfYear`)}(${time()})`,
    ]);
  }

  search() {
    const { dice } = this;
    const name = dice.pick(words`regexp regexps replace replaceAll`);
    const options = dice.oneIn(3) ? [this.options()] : [];
    const args = [pattern(dice), subject(dice), ...(name === "regexp" ? [] : [`<${dice.pick(words`\0 \0 \1`)}>`])];
    return `${name}(${[...args.map((arg) => this.quote(arg)), ...options].join(", ")})`;
  }

  /** With a slip of the keyboard. */
  mutated(text) {
    const characters = [...text];
    const inserted = this.dice.oneIn(3) ? [] : [this.dice.pick(NOISE)];
    const result = characters
      .toSpliced(this.dice.below(characters.length + 1), this.dice.below(2), ...inserted)
      .join("");
    // The first two depend on where the line ends, and the bindings are given an expression with more after it.
    // HTCondor overlooks a fault between ? and :, and reads the rest as ?:. Poolkeeper reports it.
    // It also takes two dots for one.
    return /\/\/|\\"$|\?.+:|\.\./s.test(result) ? text : result;
  }

  argument(name, parameter, depth) {
    const { dice } = this;
    const textOf = (parts, glue = "") => this.quote(dice.upTo(4, () => dice.pick(parts)).join(glue));
    if (/^version/.test(name)) return textOf(words`0 00 1 9 10 01 . . a -rc é`);
    if (/^stringList/.test(name) && /^(?:list|items?|a|b)$/.test(parameter)) {
      const items = /Sum|Avg|Min|Max/.test(name) ? [...SMALL, "2.5", "1e2", "3x", ""] : words`a A b ab é`;
      return textOf(items, dice.pick([",", ", ", " ", ";", " ; ", ",,", "\t"]));
    }
    switch (parameter) {
      case "operator":
        return this.quote(dice.pick(words`< <= == != > >= is isnt IS =?= =!= +`));
      case "list":
      case "steps":
        return this.list(dice.pick([0, 1]) ? () => this.number() : () => (dice.oneIn(4) ? this.any(0) : this.string()));
      case "number":
      case "base":
      case "exponent":
      case "limit":
      case "seconds":
        return this.number();
      case "offset":
      case "length":
      case "version":
        return dice.pick(SMALL);
      case "time":
      case "duration":
        return dice.oneIn(3) ? dice.pick(MOMENTS) : this.time();
      case "format":
        return textOf(
          [
            ...[..."aAbBcCdDeFgGhHIjklmMnpPrRStTuUVwWxXyY%Q"].map((code) => `%${code}`),
            "%-d",
            "%_H",
            "%^a",
            "%5m",
            "é",
          ],
          " ",
        );
      case "pattern":
        return this.quote(pattern(dice, 1));
      case "replacement":
        return this.quote(replacement(dice));
      case "options":
        return this.options();
      case "separators":
      case "separator":
        return textOf(", ;a");
      case "arguments":
      case "environment":
      case "environments":
        return textOf([...words`A=1 B=x A= =1 b ' '' 'a " ; ; | $$(x) é`, " ", " ", "\t"], dice.pick(["", " ", ";"]));
      case "attribute":
        return dice.pick(["", "", "MY."]) + this.name();
      case "ads":
        return dice.oneIn(3) ? this.reference() : this.ads();
      case "text":
      case "name":
      case "user":
      case "map":
      case "a":
      case "b":
        if (name === "eval") return this.quote(this.any(depth));
        return /^re/.test(name) ? this.quote(subject(dice)) : this.string();
      default:
        return this.any(depth);
    }
  }

  options() {
    return this.quote(this.dice.upTo(2, () => this.dice.pick("imsxfgIMSXFGq")).join(""));
  }

  list(item) {
    return `{${this.dice.upTo(3, item).join(", ")}}`;
  }

  ads() {
    return this.list(() => (this.dice.oneIn(6) ? this.any(0) : this.ad(0)));
  }

  reference() {
    const { dice } = this;
    return dice.oneIn(30) ? "CurrentTime" : (dice.oneIn(3) ? dice.pick(SCOPES) : "") + this.name();
  }

  name() {
    const name = this.dice.pick([...this.names, "Missing"]);
    return this.dice.oneIn(8) ? name.toUpperCase() : name;
  }

  literal() {
    const number = () => this.number();
    const string = () => this.string();
    return this.dice.pick([number, number, number, string, string, "true", "False", "undefined", "error"]);
  }

  number() {
    return this.dice.pick(this.dice.pick([SMALL, SMALL, SMALL, LARGE, REALS, REALS]));
  }

  time() {
    const { dice } = this;
    return dice.pick([
      () => `absTime(${dice.pick(MOMENTS)}${dice.pick(["", ", 0", ", -21600", ", 19800"])})`,
      () => `relTime(${dice.pick([...SMALL, "93784", "-3661", "1.5"])})`,
    ]);
  }

  string() {
    const fragments = this.syntax === "old" ? FRAGMENTS : [...FRAGMENTS, ...ESCAPED_FRAGMENTS];
    return this.quote(this.dice.upTo(3, () => this.dice.pick(fragments)).join(""));
  }

  quote(text) {
    return writeString(this.syntax === "old" ? text.replace(/\n|\\$/g, "-") : text, this.syntax, '"');
  }
}
