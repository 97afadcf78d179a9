/** What Poolkeeper's own jobs and slots are known by, for those who write the ads and those who read them. */

/** In the ad of a duty's job, the kind of that duty. */
export const KIND = "PoolkeeperKind";
export const PLACEHOLDER_KIND = "interactive";

/** True in the ad of a slot that is reserved for notebooks. */
export const SLOT_MARK = "NotebookSlot";
