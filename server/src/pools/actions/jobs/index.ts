export const JOB_ACTIONS = {};
