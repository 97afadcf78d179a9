const MANUAL = "https://htcondor.readthedocs.io/en/latest/admin-manual";

/** The anchor is the name exactly as the page spells it, angle brackets and all. */
export function knobLink(page: string, name: string): string {
  return `${MANUAL}/configuration/${page}.html#${encodeURIComponent(name)}`;
}

export function templateLink(category: string, name: string): string {
  return `${MANUAL}/introduction-to-configuration.html#${`${category}:${name}`.toUpperCase()}`;
}
