// Loaded into a process under test. At SIGUSR2 it collects its garbage, and writes down what is left.
const { renameSync, writeFileSync } = process.getBuiltinModule("node:fs");

process.on("SIGUSR2", () => {
  globalThis.gc();
  // Buffers are freed in the background, and a second collection waits for that.
  globalThis.gc();
  const file = `${process.env.POOLKEEPER_HEAP_FOLDER}/${process.pid}`;
  writeFileSync(`${file}~`, JSON.stringify(process.memoryUsage()));
  renameSync(`${file}~`, file);
});
