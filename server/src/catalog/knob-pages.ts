/** Our explanations of the documented knobs, one file for each page of the manual. */
import annex from "./data/knobs/annex.json";
import collector from "./data/knobs/collector.json";
import credd from "./data/knobs/credd.json";
import dagman from "./data/knobs/dagman.json";
import defrag from "./data/knobs/defrag.json";
import gangliad from "./data/knobs/gangliad.json";
import general from "./data/knobs/global.json";
import gridmanager from "./data/knobs/gridmanager.json";
import highAvailability from "./data/knobs/high_availability.json";
import hooks from "./data/knobs/hooks.json";
import jobRouter from "./data/knobs/job_router.json";
import master from "./data/knobs/master.json";
import negotiator from "./data/knobs/negotiator.json";
import preen from "./data/knobs/preen.json";
import procd from "./data/knobs/procd.json";
import rooster from "./data/knobs/rooster.json";
import schedd from "./data/knobs/schedd.json";
import security from "./data/knobs/security.json";
import shadow from "./data/knobs/shadow.json";
import sharedPort from "./data/knobs/shared_port.json";
import sshToJob from "./data/knobs/ssh_to_job.json";
import startd from "./data/knobs/startd.json";
import starter from "./data/knobs/starter.json";
import submit from "./data/knobs/submit.json";
import virtualMachines from "./data/knobs/virtual_machines.json";
import windows from "./data/knobs/windows.json";

export const PAGES: readonly object[] = [
  annex,
  collector,
  credd,
  dagman,
  defrag,
  gangliad,
  general,
  gridmanager,
  highAvailability,
  hooks,
  jobRouter,
  master,
  negotiator,
  preen,
  procd,
  rooster,
  schedd,
  security,
  shadow,
  sharedPort,
  sshToJob,
  startd,
  starter,
  submit,
  virtualMachines,
  windows,
];
