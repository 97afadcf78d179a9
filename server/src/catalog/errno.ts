/** Linux's error numbers, as far as jobs meet them. Up to 34, but for 11, macOS and the BSDs agree. */
const ERRORS = new Map<number, readonly [name: string, meaning: string]>([
  [1, ["EPERM", "the operation is not permitted"]],
  [2, ["ENOENT", "a file or folder does not exist"]],
  [5, ["EIO", "the disk or file server failed"]],
  [7, ["E2BIG", "the arguments or the environment are too long"]],
  [8, ["ENOEXEC", "the file is not a program for that machine, or is a script with no #! line"]],
  [11, ["EAGAIN", "a resource ran out for the moment"]],
  [12, ["ENOMEM", "memory ran out"]],
  [13, ["EACCES", "permission was denied"]],
  [17, ["EEXIST", "the file exists already"]],
  [20, ["ENOTDIR", "a part of the path is not a folder"]],
  [21, ["EISDIR", "the path names a folder, not a file"]],
  [22, ["EINVAL", "an argument was invalid"]],
  [23, ["ENFILE", "the machine has too many files open"]],
  [24, ["EMFILE", "the process has too many files open"]],
  [26, ["ETXTBSY", "the program was still being written"]],
  [27, ["EFBIG", "a file is too large"]],
  [28, ["ENOSPC", "the disk is full"]],
  [30, ["EROFS", "the file system is read-only"]],
  [32, ["EPIPE", "the other end hung up"]],
  [36, ["ENAMETOOLONG", "a file's name is too long"]],
  [40, ["ELOOP", "symbolic links form a loop"]],
  [62, ["ETIME", "time ran out"]],
  [104, ["ECONNRESET", "the connection was cut"]],
  [110, ["ETIMEDOUT", "the connection timed out"]],
  [111, ["ECONNREFUSED", "the connection was refused"]],
  [113, ["EHOSTUNREACH", "there is no route to the host"]],
  [116, ["ESTALE", "an NFS file handle went stale"]],
  [122, ["EDQUOT", "the disk quota is used up"]],
]);

export function describeErrno(errno: number): string {
  const [name, meaning] = ERRORS.get(errno) ?? [];
  return name && meaning ? `${meaning} (errno ${errno}, ${name})` : `the system reported error ${errno}`;
}
