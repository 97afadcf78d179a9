/** Words as a line for a POSIX shell, which will read each as it is. */
export const shellWords = (...words) => words.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(" ");
