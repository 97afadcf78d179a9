/** Every host has these accounts, and each has a token for every pool. All may read; `may` is their highest right. */
export const USERS = [
  { name: "admin", uid: 2001, may: "administer" },
  { name: "alice", uid: 2002, may: "submit" },
  { name: "bob", uid: 2003, may: "submit" },
  { name: "reader", uid: 2004, may: "read" },
  { name: "pilot", uid: 2005, may: "submit" },
];

/** The account that starts a host's daemons. On loopback it is a name only, like the others. */
export const ROOT = { name: "root", uid: 0 };

/** `.test` is reserved, so no name of the lab's can resolve outside it. */
export const DOMAIN = "lab.test";
