/** Where an installed controller's files are on the access point. Each duty has its own. */
import type { Tag } from "../../duty";

export function unitName({ kind, name }: Tag): string {
  return `poolkeeper-${kind}-${name}.service`;
}

/** Under the home folder whatever XDG_* says, since a login and the user's systemd need not agree on those. */
export function layoutOf(tag: Tag, home: string) {
  const folder = `${home}/.local/share/poolkeeper/controller/${tag.kind}-${tag.name}`;
  return {
    folder,
    bundle: `${folder}/poolkeeper.cjs`,
    settings: `${folder}/poolkeeper.jsonc`,
    start: `${folder}/start`,
    log: `${folder}/log.jsonl`,
    errors: `${folder}/errors.txt`,
    unit: `${home}/.config/systemd/user/${unitName(tag)}`,
    /** The link that systemctl enable makes. It can be seen while the user's systemd is down. */
    enabledUnit: `${home}/.config/systemd/user/default.target.wants/${unitName(tag)}`,
  };
}

export type Layout = ReturnType<typeof layoutOf>;
