/** What a snapshot and the action log leave out. docs/snapshots.md gives the same lists in words. */

export const REDACTED = "REDACTED";

/** Sites and job routers copy attributes under longer names, so most of these match a part of one. */
const SECRET_NAME = anyOf(
  // HTCondor's private attributes.
  /^_condor_priv|^capability$|admincapability|claimid|transferkey|sessioninfo/,
  // Where jobs are handed their secrets.
  /(env|environment|args|arguments)\d*$|userdata|gcemetadata/,
  /passw|passphrase|(^|_)pass$|pwd$|secret|token|credential|cookie|nonce|bearer|authorization$/,
  /(api|access|private|admin|client|auth|license|session|signing|encryption|ssh|aws)_?key/,
);

/** Who a token was issued to, which policies match on. */
const TOKEN_IDENTITY = /^(orig_)?AuthToken(Subject|Issuer|Groups|Scopes|Project)$/i;

/** With a number, these are a custom resource, a lifetime, or a GPU's generation. */
const MAY_COUNT = /token|credential|capability/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !TOKEN_IDENTITY.test(name);
}

/** For an attribute with a secret's name: whether its value, as printed, cannot be one. */
export function isHarmless(name: string, value: string): boolean {
  return /^(true|false|undefined)$/.test(value) || (MAY_COUNT.test(name) && /^-?\d{1,10}(\.\d+)?$/.test(value));
}

/** In a list of files a comma ends a URL, but a query may hold one too. So only the next URL is sure to end it. */
const URL_TAIL = /:\/\/(?:[^\s",;]|[,;](?![\w+.-]{1,40}:\/\/))*/g;

const SECRET_TEXTS: readonly (readonly [RegExp, string])[] = [
  // A claim id is an address, two numbers, and the key.
  [/(>#\d+#\d+#)(?:\[[^\]]*\])?[^\s",]+/g, `$1${REDACTED}`],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, REDACTED],
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*/g, REDACTED],
  [/\b(Bearer )[\w.~+/=-]{8,}/gi, `$1${REDACTED}`],
  // The reason why a job that could not start is held.
  [/(' with arguments )[^]*?(?=: \(errno=\d+|$)/g, `$1${REDACTED}`],
];

/** Takes out of any text what has the shape of a credential. */
export function redact(text: string): string {
  const withoutUrls = text.replace(URL_TAIL, (tail) =>
    // After an image's name, @ begins its digest.
    tail
      .replace(/^:\/\/(?:[^/]*|[^/:]*:(?!\d+\/)[^@]*)@(?!sha\d+:)/, `://${REDACTED}@`)
      .replace(/([?#]).+/, `$1${REDACTED}`),
  );
  return SECRET_TEXTS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), withoutUrls);
}

function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}
