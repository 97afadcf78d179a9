/** Something a test needs cannot be had on this machine. The message says why, and the one line to run. */
export class Unavailable extends Error {
  name = "Unavailable";
}
