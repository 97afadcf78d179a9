import { findKnob, withoutPrefix } from "../catalog/knobs";

const OURS = /^condor_config(?:\.|$)|\.condor_config$/;
const NOT_SETTINGS =
  /\.(?:md|rst|txt|py|sh|pl|c|cpp|h|erb|epp|j2|jinja2?|tmpl|in|ya?ml|jsonc?|pp|sub|submit|dag|log|rpmnew|rpmsave|dpkg-\w+)$|~$|^README/i;
const MAY_BE_SETTINGS = /\.(?:conf|config|cfg|local)$|^\d+[-_]|^[^.]+$/;
const TEMPLATE_USE = /^[ \t]*use[ \t]+(?:role|feature|policy|security)[ \t]*:[ \t]*\w/im;
const ASSIGNED_NAME = /^[ \t]*([A-Za-z_][\w.]*)[ \t]*(?:=|@=)/gm;
const ENOUGH_TO_TELL = 20_000;

/** Whether a file is HTCondor configuration, by its name or else by its content. Other programs have `.conf` files too. */
export function looksLikeConfig(path: string, readText: () => string): boolean {
  const [name = "", folder = "", above = ""] = path.split(/[\\/]/).reverse();
  if (NOT_SETTINGS.test(name)) return false;
  if (OURS.test(name) || (folder === "config.d" && /condor/i.test(above))) return true;
  return (folder === "config.d" || MAY_BE_SETTINGS.test(name)) && readsLikeConfig(readText().slice(0, ENOUGH_TO_TELL));
}

function readsLikeConfig(text: string): boolean {
  if (text.startsWith("#!") || /^[ \t]*(?:queue|export)\b/im.test(text)) return false;
  if (TEMPLATE_USE.test(text)) return true;
  const names = [...text.matchAll(ASSIGNED_NAME)].map(([, name = ""]) => withoutPrefix(name));
  const knobs = names.filter((name) => findKnob(name)?.loose !== true && findKnob(name) !== undefined);
  // `LOG` or `MAIL` alone could be anybody's.
  const telling = knobs.filter((name) => /^START$|^[A-Z\d]+_[A-Z\d_]+$/.test(name));
  return telling.length > 0 && 3 * knobs.length >= names.length;
}
