import manifest from "../../package.json";
import { OFFERS } from "../../server/src/pools/actions/offers";

const MENU_GROUPS = { machine: "2_drain", job: "3_jobs", daemon: "4_daemons", user: "5_users" };

const idOf = ({ name }) => `poolkeeper.${name}`;

function commandOf(offer) {
  const icon = offer.inline && `$(${offer.inline.icon})`;
  return { command: idOf(offer), title: `${offer.title}...`, category: "Poolkeeper", icon, action: offer.name };
}

function rowItemsOf(offer) {
  const { name, subject, inline } = offer;
  const place = OFFERS.filter((each) => each.subject.kind === subject.kind).indexOf(offer) + 1;
  const groups = [`${MENU_GROUPS[subject.kind]}@${place}`, ...(inline ? [`inline@${inline.place}`] : [])];
  const when = `view =~ /^poolkeeper\\./ && viewItem =~ /\\b${name}\\b/`;
  return groups.map((group) => ({ command: idOf(offer), when, group }));
}

/** package.json, with each action's command and menu entries as its offer has them. */
export function currentManifest() {
  const { commands, menus } = manifest.contributes;
  const generated = [...commands.filter(({ action }) => action).map(({ command }) => command), ...OFFERS.map(idOf)];
  const renewed = (entries, entriesOf) => [
    ...entries.filter(({ command }) => !generated.includes(command)),
    ...OFFERS.flatMap(entriesOf),
  ];
  const contributes = {
    ...manifest.contributes,
    commands: renewed(commands, commandOf),
    menus: {
      ...menus,
      commandPalette: renewed(menus.commandPalette, (offer) => ({
        command: idOf(offer),
        when: "!poolkeeper.noPoolToChange",
      })),
      "view/item/context": renewed(menus["view/item/context"], rowItemsOf),
    },
  };
  return { ...manifest, contributes };
}
