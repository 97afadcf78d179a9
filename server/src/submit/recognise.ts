const OURS = /\.(?:submit|condor)$/i;
/** Subtitles and autoconf's config.sub share the one, and JHipster and gLite the other. */
const SHARED = /\.(?:sub|jdl)$/i;
const SOMEBODY_ELSES = /^\s*(?:\{\d+\}\{\d*\}|\[INFORMATION\]|(?:entity|application)\b[^=\n]*\{)|^\d\d:\d\d:\d\d[.,]/m;
const NOT_SUBMIT =
  /\.(?:md|rst|html?|py|sh|pl|rb|[jt]s|c|cpp|h|erb|epp|j2|jinja2?|tmpl|in|ya?ml|toml|jsonc?|ipynb|dag|log|run)$|~$|^README/i;
const QUEUE = /^[ \t]*queue(?:[ \t]+[^=:\s].*)?[ \t]*$/im;
const COMMAND =
  /^[ \t]*(?:executable|shell|universe|(?:docker|container)_image|request_(?:cpus|memory|disk|gpus)|transfer_input_files|should_transfer_files|grid_resource|vm_type)[ \t]*=/im;
const ENOUGH_TO_TELL = 20_000;

/** Whether a file is a submit file, by its name or else by its content. */
export function looksLikeSubmit(path: string, readText: () => string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? "";
  if (OURS.test(name)) return true;
  if (NOT_SUBMIT.test(name)) return false;
  const text = readText().slice(0, ENOUGH_TO_TELL);
  // A script may hold a submit file, but is none.
  if (/^#!(?!.*condor_submit)/.test(text)) return false;
  return SHARED.test(name) ? !SOMEBODY_ELSES.test(text) : COMMAND.test(text) && QUEUE.test(text);
}
