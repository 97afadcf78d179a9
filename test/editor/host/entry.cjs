// Runs in the extension host, which in VS Code 1.91 loads only CommonJS.
const { writeFileSync } = require("node:fs");

exports.run = async () => {
  const { suite, report, env } = JSON.parse(process.env.POOLKEEPER_HOST_RUN);
  // The language server has not started yet, and will inherit this.
  Object.assign(process.env, env);

  const { default: Mocha } = await import("mocha");
  const mocha = new Mocha({ timeout: 120_000, reporter: class Silent {} });
  await mocha.addFile(suite).loadFilesAsync();

  const results = [];
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on("pass", (test) => results.push({ title: test.fullTitle() }))
      .on("fail", (test, error) => results.push({ title: test.fullTitle(), failure: error.stack }));
  });
  writeFileSync(report, JSON.stringify(results));
};
