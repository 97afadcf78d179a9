/** What to do about the knobs of a feature that HTCondor has dropped. The first match counts. */
const ADVICE: readonly (readonly [names: RegExp, instead: string])[] = [
  [/^VMWARE_/i, "VMware is no longer supported. Delete this, and run the guests with VM_TYPE = kvm or xen."],
  [/VM_UNIV_\w*NOBODY/i, "Only VMware guests needed this. Delete it."],
  [/^GRIDMAP$|^GSS_ASSIST_|^GSI_AUTHZ_CONF$/i, "Map certificates and tokens to users in CERTIFICATE_MAPFILE."],
  [/^GSI_DAEMON_(?:CERT|KEY|PROXY)$/i, "Use SSL, with AUTH_SSL_SERVER_CERTFILE and AUTH_SSL_SERVER_KEYFILE."],
  [/^GSI_DAEMON_TRUSTED_CA_DIR$/i, "Use SSL, with AUTH_SSL_SERVER_CADIR and AUTH_SSL_CLIENT_CADIR."],
  [/^GSI_DAEMON_NAME$/i, "Authenticate daemons with SSL or IDTOKENS, and list whom to trust in ALLOW_CLIENT."],
  [/^GSI_DELEGATION_/i, "Proxies are delegated without it. Delete it."],
  [/(?:^|_)GSI_/i, "GSI is gone. Use SSL for certificates, IDTOKENS between daemons, or SCITOKENS for grid users."],
  [
    /^JOB_ROUTER_DEFAULTS$/i,
    "Write the defaults as transforms, and list them in JOB_ROUTER_PRE_ROUTE_TRANSFORM_NAMES or JOB_ROUTER_POST_ROUTE_TRANSFORM_NAMES.",
  ],
  [
    /^JOB_ROUTER_(?:USE_DEPRECATED_ROUTER_)?ENTRIES/i,
    "Write each route as a JOB_ROUTER_ROUTE_<name> transform, and list them in JOB_ROUTER_ROUTE_NAMES.",
  ],
  [
    /CKPT|CHECKPOINT_PLATFORM|_STANDARD$|^MAX_DISCARDED_RUN_TIME$|^PERIODIC_MEMORY_SYNC$/i,
    "The standard universe and its checkpoint server are gone. Vanilla jobs that save their own state can set checkpoint_exit_code.",
  ],
  [/^QUILL|DBMSD/i, "Quill is gone. Query condor_history, or export the history with use FEATURE : Adstash."],
  [/^GLEXEC|^PRIVSEP_/i, "Isolate jobs with slot users (SLOT<N>_USER) or with containers (SINGULARITY_JOB)."],
  [/^NAMED_CHROOT$/i, "Run such jobs in a container image."],
  [/^NORDUGRID_/i, "Submit to ARC services with the grid type arc."],
  [
    /^(?:ENABLE_)?GRID_MONITOR|^(?:GT2|CREAM|UNICORE|GRAM|GLOBUS)_|_GLOBUS_|_JOBMANAGERS_|_JM_/i,
    "The grid types for Globus, CREAM and UNICORE are gone. Use the types condor, arc or batch.",
  ],
  [/^MYPROXY_/i, "HTCondor no longer renews proxies from MyProxy. Renew the proxy file itself."],
  [
    /^ECRYPTFS_|^ENCRYPT_EXECUTE_DIRECTORY_FILENAMES$/i,
    "Scratch folders are now encrypted as LVM volumes: see STARTD_ENFORCE_DISK_LIMITS.",
  ],
  [/^CONDOR_DEVELOPERS/i, "Pools no longer report to HTCondor's developers. Delete it."],
  [/^(?:STARTD_SENDS|STARTER_HANDLES)_ALIVES$/i, "How claims are kept alive is no longer a choice. Delete it."],
  [
    /^(?:USE_AFS|RESERVE_AFS_CACHE)$/i,
    "AFS needs no setting of its own. Use RESERVED_DISK to leave room for its cache.",
  ],
  [
    /^JOB_ROUTER_SCHEDD\d_SPOOL$/i,
    "Name the queue's file itself, in JOB_ROUTER_SCHEDD1_JOB_QUEUE_LOG or its twin for SCHEDD2.",
  ],
  [
    /^(?:ENABLE_SOAP|COLLECTOR_SOCKET_CACHE_SIZE|ALLOW_VM_CRUFT|JAVA_BENCHMARK_TIME)$/i,
    "Nothing took its place. Delete it.",
  ],
  [/^JOB_EPOCH_INSTANCE_DIR$/i, "Use JOB_EPOCH_HISTORY_DIR."],
  [/^DAGMAN_USE_CONDOR_SUBMIT$/i, "Use DAGMAN_USE_DIRECT_SUBMIT, with the opposite value."],
  [/^(?:HDFS|HADOOP|QMF|QPID|AVIARY|AXIS2|ODS|PANDA|TRIGGERD)/i, "The add-on that read this is gone. Delete it."],
];

export function adviceOnRemoved(name: string): string | undefined {
  return ADVICE.find(([names]) => names.test(name))?.[1];
}
