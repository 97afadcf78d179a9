const ZERO_WIDTH_SPACE = "\u200b";

/**
 * Makes text show as it is written. Notifications turn `[label](command:…)` into a link that runs the command, and
 * quick picks turn `$(name)` into an icon. Links have no escape, so both are broken with an invisible character.
 */
export function literal(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, `${ZERO_WIDTH_SPACE}(`);
}
