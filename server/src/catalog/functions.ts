/** The ClassAd functions. `classad/functions` has what they do. */
import { OLDEST, type Release, release } from "./release";

export interface FunctionFacts {
  readonly name: string;
  /** `[x]` may be left out, and `x...` stands for any number of arguments. */
  readonly parameters: readonly string[];
  readonly fewestArguments: number;
  readonly mostArguments: number;
  readonly summary: string;
  readonly since: Release;
}

const VERSIONS = release(8, 8, 12);
const REPLACE = release(8, 9, 1);
const CONTEXTS = release(9, 8);
const SUBSETS = release(10, 0, 6);

const TABLE: readonly (readonly [signature: string, summary: string, since?: Release])[] = [
  ["absTime([time], [offset])", "A point in time, from a literal date or seconds since 1970. Now, if none is given."],
  ["allCompare(operator, list, value)", 'Whether every item compares true with the value, by an operator such as "<".'],
  ["anyCompare(operator, list, value)", 'Whether some item compares true with the value, by an operator such as "<".'],
  ["argsToList(arguments, [version])", "A job's argument string as a list."],
  ["avg(list)", "The mean of the numbers, passing over undefined items."],
  ["bool(value)", 'The value as a boolean. Of strings, only "true" and "false" convert.'],
  ["ceil(number)", "Rounds up to an integer."],
  ["ceiling(number)", "Rounds up to an integer."],
  ["countMatches(expression, ads)", "In how many of the nested ads the expression is true.", CONTEXTS],
  ["currentTime()", "Now, as an absolute time."],
  ["dayTime()", "How long it is since local midnight."],
  ["debug(value)", "The value itself. A daemon also logs how it was reached."],
  ["envV1ToV2(environment)", "Rewrites an environment from the semicolon form into the quoted form."],
  ["eval(text)", "Parses the string as an expression, and evaluates that."],
  ["evalInEachContext(expression, ads)", "A list of the expression's value in each nested ad.", CONTEXTS],
  ["floor(number)", "Rounds down to an integer."],
  ["formatTime([time], [format])", "A time as text, laid out with strftime's codes."],
  ["getDayOfMonth(time)", "The day of the month of an absolute time, from 1."],
  ["getDayOfWeek(time)", "The weekday of an absolute time. Sunday is 0."],
  ["getDayOfYear(time)", "The day of the year of an absolute time, from 0."],
  ["getDays(duration)", "The whole days in a relative time."],
  ["getHours(time)", "The hours part of an absolute or relative time."],
  ["getMinutes(time)", "The minutes part of an absolute or relative time."],
  ["getMonth(time)", "The month of an absolute time, from 1."],
  ["getSeconds(time)", "The seconds part of an absolute or relative time."],
  ["getYear(time)", "The year of an absolute time."],
  ["identicalMember(value, list)", "Whether an item is the value by =?=, so case and type count."],
  ["ifThenElse(condition, whenTrue, whenFalse)", "One of two values. Undefined if the condition is."],
  ["int(value)", "The value as an integer, cut towards zero."],
  ["interval(seconds)", "Seconds as text: days+hh:mm:ss."],
  ["isAbsTime(value)", "Whether the value is an absolute time."],
  ["isBoolean(value)", "Whether the value is true or false."],
  ["isClassAd(value)", "Whether the value is an ad."],
  ["isError(value)", "Whether the value is error."],
  ["isInteger(value)", "Whether the value is an integer."],
  ["isList(value)", "Whether the value is a list."],
  ["isReal(value)", "Whether the value is a real."],
  ["isRelTime(value)", "Whether the value is a relative time."],
  ["isString(value)", "Whether the value is a string."],
  ["isUndefined(value)", "Whether the value is undefined."],
  ["join([separator], values...)", "The values, or a list's items, as one string. Undefined ones are left out."],
  ["listToArgs(list, [version])", "A list of strings as a job's argument string."],
  ["max(list)", "The largest of the numbers, passing over undefined items."],
  ["member(value, list)", "Whether an item equals the value by ==, so case does not count."],
  ["mergeEnvironment(environments...)", "One environment from several. A later one wins."],
  ["min(list)", "The smallest of the numbers, passing over undefined items."],
  ["pow(base, exponent)", "The base raised to the exponent."],
  ["quantize(number, steps)", "Rounds up to a multiple of a step, or to the first of a list that is large enough."],
  ["random([limit])", "A random number from 0 up to the limit, which is 1.0 if none is given."],
  ["real(value)", "The value as a real."],
  ["regexp(pattern, text, [options])", "Whether the PCRE pattern matches anywhere in the text."],
  ["regexpMember(pattern, list, [options])", "Whether the PCRE pattern matches some item of the list."],
  [
    "regexps(pattern, text, replacement, [options])",
    "The replacement alone, with \\1 and so on filled from the match.",
  ],
  ["relTime(duration)", "A length of time, from seconds or a literal days+hh:mm:ss."],
  ["replace(pattern, text, replacement, [options])", "The text with the first match replaced.", REPLACE],
  ["replaceAll(pattern, text, replacement, [options])", "The text with every match replaced.", REPLACE],
  ["round(number)", "Rounds to the nearest integer, and a half to the even one."],
  ["size(value)", "The bytes in a string, items in a list or attributes in an ad."],
  ["split(text, [separators])", "A list of the text's parts, cut at commas and blanks unless told otherwise."],
  ["splitSlotName(name)", "The slot and the machine of slot@machine, as a list."],
  ["splitTime(time)", "An ad that has the parts of a time as attributes."],
  ["splitUserName(name)", "The user and the domain of user@domain, as a list."],
  ["strcat(values...)", "The values as one string. Undefined if any of them is."],
  ["strcmp(a, b)", "-1, 0 or 1, as a sorts before, with or after b. Case counts."],
  ["stricmp(a, b)", "-1, 0 or 1, as a sorts before, with or after b. Case does not count."],
  ["string(value)", "The value as a string."],
  ["stringList_regexpMember(pattern, list, [separators], [options])", "Whether the pattern matches some item."],
  ["stringListAvg(list, [separators])", "The mean of the numbers in a string. An integer, if they all are."],
  ["stringListIMember(item, list, [separators])", "Whether a string lists the item. Case does not count."],
  ["stringListISubsetMatch(items, list, [separators])", "Whether the list has all the items, in any case.", SUBSETS],
  ["stringListMax(list, [separators])", "The largest of the numbers in a string."],
  ["stringListMember(item, list, [separators])", "Whether a string lists the item. Case counts."],
  ["stringListMin(list, [separators])", "The smallest of the numbers in a string."],
  ["stringListsIntersect(a, b, [separators])", "Whether two strings list an item in common."],
  ["stringListSize(list, [separators])", "How many items a string lists."],
  ["stringListSubsetMatch(items, list, [separators])", "Whether the list has all the items. Case counts.", SUBSETS],
  ["stringListSum(list, [separators])", "The sum of the numbers in a string."],
  ["substr(text, offset, [length])", "Part of a string, in bytes. Negative numbers count from its end."],
  ["sum(list)", "The sum of the numbers, passing over undefined items."],
  ["time()", "Now, in seconds since 1970."],
  ["timeZoneOffset()", "How far local time is ahead of UTC."],
  ["toLower(text)", "The text with A to Z in lower case."],
  ["toUpper(text)", "The text with a to z in upper case."],
  ["unparse(attribute)", "The attribute's expression as text, not its value."],
  ["unresolved(attribute, [pattern])", "The names that the attribute needs from another ad.", release(8, 8, 13)],
  ["userHome(user, [default])", "The user's home folder, where the daemon is set to look it up."],
  ["userMap(map, user, [preferred], [default])", "What a map in the daemon's configuration has for the user."],
  ["version_in_range(version, oldest, newest)", "Whether a version lies between two others, or is one.", VERSIONS],
  ["versioncmp(a, b)", "Negative, 0 or positive, as version a is before, the same as or after b.", VERSIONS],
  ["versionEQ(a, b)", "Whether two versions are the same. The name's case counts.", VERSIONS],
  ["versionGE(a, b)", "Whether version a is b or later. The name's case counts.", VERSIONS],
  ["versionGT(a, b)", "Whether version a is later than b. The name's case counts.", VERSIONS],
  ["versionLE(a, b)", "Whether version a is b or earlier. The name's case counts.", VERSIONS],
  ["versionLT(a, b)", "Whether version a is earlier than b. The name's case counts.", VERSIONS],
];

export const FUNCTIONS: readonly FunctionFacts[] = TABLE.map(([signature, summary, since = OLDEST]) => {
  const [name = "", ...parameters] = signature.split(/[(), ]+/).filter(Boolean);
  const fewestArguments = parameters.filter((parameter) => /^\w+$/.test(parameter)).length;
  const mostArguments = signature.includes("...") ? Infinity : parameters.length;
  return { name, parameters, fewestArguments, mostArguments, summary, since };
});

const byName = new Map(FUNCTIONS.map((facts) => [facts.name.toLowerCase(), facts]));

export function findFunction(name: string): FunctionFacts | undefined {
  return byName.get(name.toLowerCase());
}
