/** The commands whose values go into the ad as they are, each to the attribute that the catalogue names. */
import { findSubmitCommand } from "../../catalog/submit-commands";
import { type Draft, unquoted } from "./draft";

const names = (list: string) => list.trim().split(/\s+/);

const EXPRESSIONS = names(`
  rank periodic_hold periodic_hold_reason periodic_hold_subcode periodic_release periodic_remove periodic_vacate
  on_exit_hold on_exit_hold_reason on_exit_hold_subcode on_exit_remove leave_in_queue next_job_start_delay
  keep_claim_idle want_graceful_removal job_max_vacate_time max_job_retirement_time job_lease_duration
  allowed_job_duration allowed_execute_duration max_transfer_input_mb max_transfer_output_mb deferral_time noop_job`);
const STRINGS = names(`
  notify_user description job_machine_attrs docker_network_type docker_pull_policy transfer_plugins output_destination
  transfer_checkpoint_files checkpoint_destination encrypt_input_files encrypt_output_files dont_encrypt_input_files
  dont_encrypt_output_files jar_files cron_minute cron_hour cron_day_of_month cron_month cron_day_of_week cuda_version`);
const UNQUOTED = names("batch_name container_target_dir");
const FLAGS = names("transfer_container encrypt_execute_directory preserve_relative_paths want_io_proxy run_as_owner");
const INTEGERS = names("priority checkpoint_exit_code");

export function copyCommands(job: Draft): void {
  const attributeOf = (command: string) => findSubmitCommand(command)?.attribute ?? command;
  for (const command of EXPRESSIONS) job.copyExpression(attributeOf(command), command);
  for (const command of STRINGS) job.set({ [attributeOf(command)]: job.text(command) });
  for (const command of FLAGS) job.set({ [attributeOf(command)]: job.flag(command) });
  for (const command of INTEGERS) job.set({ [attributeOf(command)]: job.integer(command) });
  for (const command of UNQUOTED) {
    const text = job.text(command);
    job.set({ [attributeOf(command)]: text && unquoted(text) });
  }
}

/** `+X` overrides whatever a command has set. */
export function copyCustomAttributes(job: Draft): void {
  for (const { name, attribute } of job.queue.settings()) {
    if (attribute !== undefined) job.setExpression(attribute, job.text(name) ?? "undefined", name);
  }
}
